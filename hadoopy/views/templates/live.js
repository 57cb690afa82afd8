// Keeps a page that is marked data-live up to date, without moving the reader's focus, scrolling or selection.
const FOCUSABLE = "a, summary, [tabindex]";
const identity = (element) => element.getAttribute("href") ?? element.id;
let shown = "";

function replace(main, next) {
  const focused = main.contains(document.activeElement) ? document.activeElement : null;
  const twins = (root) => [...root.querySelectorAll(FOCUSABLE)].filter((each) => identity(each) === identity(focused));
  const place = focused ? twins(main).indexOf(focused) : -1;
  const kept = [...main.querySelectorAll("[id]")].map((each) => [each.id, each.open, each.scrollLeft, each.scrollTop]);
  main.replaceWith(next);
  for (const [id, open, left, top] of kept) {
    const element = document.getElementById(id);
    if (element && open !== undefined) element.open = open;
    element?.scrollTo(left, top);
  }
  if (focused) twins(next)[place]?.focus({ preventScroll: true });
}

async function refresh() {
  const main = document.querySelector("main[data-live]");
  if (!main) return;
  try {
    if (!document.hidden && getSelection().isCollapsed) {
      const response = await fetch(location.href);
      const text = await response.text();
      if (response.ok && text !== shown) {
        shown = text;
        replace(main, new DOMParser().parseFromString(text, "text/html").querySelector("main"));
      }
      document.body.classList.toggle("stale", !response.ok);
    }
  } catch {
    document.body.classList.add("stale");
  }
  setTimeout(refresh, 1500);
}

setTimeout(refresh, 1500);
