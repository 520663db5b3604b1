// Sphinx's own search knows only whether a page has a word. This one finds phrases, and puts first
// the page that says most about them. SECTIONS has [page, its title, anchor, heading, text].
const plain = (text) => text.toLowerCase().replaceAll("-", " ");
const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
const atWordStart = (piece, end = "") => new RegExp(`(?<!\\p{L})${escaped(piece)}${end}`, "gu");
const times = (text, pattern) => plain(text).match(pattern)?.length ?? 0;

function findPages(query) {
  const words = plain(query).split(/\s+/).filter(Boolean);
  const phrase = atWordStart(words.join(" "), "s?(?!\\p{L})");
  // A stem such as "penalti" does not begin its word, so it loses its last letter.
  const stems = words.map((word) => atWordStart(new Stemmer().stemWord(word).replace(/(?<=...)i$/, "")));
  const pages = new Map();
  for (const [page, title, anchor, heading, text] of words.length ? SECTIONS : []) {
    if (!stems.every((stem) => times(`${title} ${heading} ${text}`, stem))) continue;
    const inHeading = (heading === title ? 100 : 10) * times(heading, phrase);
    const score = 0.1 + inHeading + times(text, phrase);
    const found = pages.get(page) ?? { page, title, best: 0, total: 0 };
    // A lesson comes before a page that only uses the words.
    found.total += /^\d/.test(page) ? score : score / 10;
    if (score > found.best) Object.assign(found, { best: score, anchor, heading, text });
    pages.set(page, found);
  }
  for (const found of pages.values()) {
    const place = [phrase, ...stems].map((pattern) => plain(found.text).search(pattern)).find((at) => at >= 0);
    const start = place > 80 ? found.text.indexOf(" ", place - 80) + 1 : 0;
    found.excerpt = `${start ? "… " : ""}${found.text.slice(start, start + 240)} …`;
  }
  return [...pages.values()].sort((a, b) => b.total - a.total);
}

document.addEventListener("DOMContentLoaded", () => {
  Search.query = (query) => {
    const pages = findPages(query);
    const element = (name, properties) => Object.assign(document.createElement(name), properties);
    for (const { page, title, anchor, heading, excerpt } of pages) {
      const textContent = heading === title ? title : `${title} › ${heading}`;
      Search.output.appendChild(element("li")).append(
        element("a", { href: `${page}.html#${anchor}`, textContent }),
        element("p", { className: "context", textContent: excerpt }),
      );
    }
    Search.stopPulse();
    Search.title.textContent = "Search results";
    Search.status.textContent = `Pages found: ${pages.length}.`;
    document.getElementById("search-progress")?.replaceChildren();
  };
});
