// A table or a formula that is too wide is drawn smaller. If that is not enough, a table's headings
// are turned on their side. On a screen that is narrower still, it scrolls.
const SMALLEST = 0.7;

function sizeThatFits(thing) {
  const box = thing.closest(".text_html, .pst-scrollable-table-container, div.math");
  if (!box) return 1;
  const place = thing.getBoundingClientRect();
  const indent = place.left + box.scrollLeft - box.getBoundingClientRect().left;
  if (indent + place.width <= box.clientWidth + 1) return 1;
  // Small letters are not exactly in proportion, so leave a little room.
  return (0.97 * (box.clientWidth - indent)) / place.width;
}

function fitWideThings() {
  const things = [...document.querySelectorAll("article table, article div.math mjx-math")];
  for (const thing of things) {
    thing.style.zoom = "";
    thing.classList.remove("turned");
  }
  const tooWide = things.filter((thing) => sizeThatFits(thing) < SMALLEST);
  tooWide.forEach((thing) => thing.classList.add("turned"));
  const sizes = things.map(sizeThatFits);
  things.forEach((thing, index) => (thing.style.zoom = Math.max(sizes[index], SMALLEST)));
}

// The page changes its size when a fold opens, a formula is drawn, or the phone is turned.
document.addEventListener("DOMContentLoaded", () => {
  const article = document.querySelector("article");
  if (article) new ResizeObserver(() => requestAnimationFrame(fitWideThings)).observe(article);
});
