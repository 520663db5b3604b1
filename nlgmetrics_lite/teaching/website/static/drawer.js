// On a phone, "On this page" is a drawer over the text. The theme leaves it open after a choice.
document.addEventListener("click", (event) => event.target.closest("dialog a")?.closest("dialog").close());
