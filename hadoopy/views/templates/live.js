// Keeps a page that is marked data-live up to date. Nodes are changed in place, and only where they differ, so the
// reader's selection, focus, scrolling and typing stay as they are.
function update(shown, fresh) {
  if (shown.isEqualNode(fresh)) return;
  if (shown.nodeType === Node.TEXT_NODE) {
    if (fresh.data.startsWith(shown.data)) shown.appendData(fresh.data.slice(shown.length));
    else shown.data = fresh.data;
    return;
  }
  for (const name of new Set([...shown.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (name === "open") continue;
    if (fresh.hasAttribute(name)) shown.setAttribute(name, fresh.getAttribute(name));
    else shown.removeAttribute(name);
  }
  const byId = new Map([...shown.children].map((child) => [child.id, child]));
  let next = shown.firstChild;
  const dropUntil = (node) => {
    while (next !== node) {
      const stale = next;
      next = next.nextSibling;
      stale.remove();
    }
  };
  for (const child of [...fresh.childNodes]) {
    const twin = child.id ? byId.get(child.id) : !next?.id && next;
    if (twin && twin.parentNode === shown && twin.nodeName === child.nodeName) {
      dropUntil(twin);
      update(twin, child);
      next = twin.nextSibling;
    } else {
      shown.insertBefore(child, next);
    }
  }
  dropUntil(null);
}

// A log opens at its end, and stays there as it grows unless the reader has scrolled back.
const logs = () => [...document.querySelectorAll("pre[data-end]")];
const isScrolledBack = (log) => log.scrollTop + log.clientHeight < log.scrollHeight - 2;
const showEnds = (except) => logs().forEach((log) => except.includes(log) || log.scrollTo(0, log.scrollHeight));

async function refresh() {
  const main = document.querySelector("main[data-live]");
  if (!main) return;
  try {
    if (!document.hidden) {
      const response = await fetch(location.href);
      const fresh = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("main");
      const beingRead = logs().filter(isScrolledBack);
      if (response.ok) update(main, fresh);
      showEnds(beingRead);
      document.body.classList.toggle("stale", !response.ok);
    }
  } catch {
    document.body.classList.add("stale");
  }
  setTimeout(refresh, 1500);
}

showEnds([]);
setTimeout(refresh, 1500);
