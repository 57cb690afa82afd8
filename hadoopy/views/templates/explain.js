// Picking a row lights the rows that it came from and those that it led to. Picking a key does so for all that have it.
const sources = new Map();
const results = new Map();
for (const row of document.querySelectorAll("[data-from]")) results.set(row, []);
for (const row of results.keys()) {
  sources.set(row, row.dataset.from.split(" ").filter(Boolean).map((number) => document.getElementById(`r${number}`)));
  for (const source of sources.get(row)) results.get(source).push(row);
}

function reached(rows, links) {
  const found = new Set(rows);
  for (const row of found) links.get(row).forEach((next) => found.add(next));
  return found;
}

function withKey(key) {
  const { stage } = key.closest(".box").dataset;
  // What is read has a place for its key, which means nothing in another file.
  if (stage === "Read") return [key.parentElement];
  const keys = [...key.closest(".diagram").querySelectorAll(`[data-stage=${stage}] .key`)];
  return keys.filter((each) => each.textContent === key.textContent).map((each) => each.parentElement);
}

function pick(target) {
  const row = target.closest("[data-from]");
  const picked = !row ? [] : target.matches(".key") ? withKey(target) : [row];
  const lit = new Set([...reached(picked, sources), ...reached(picked, results)]);
  const before = row?.getBoundingClientRect().top;
  for (const each of results.keys()) each.classList.toggle("lit", lit.has(each));
  for (const list of document.querySelectorAll(".box ul")) {
    const first = list.querySelector(".lit");
    if (first && !list.contains(row)) list.scrollTop = first.offsetTop - list.clientHeight / 3;
  }
  // Rows that were folded away may have opened above it.
  if (row) scrollBy(0, row.getBoundingClientRect().top - before);
}

addEventListener("click", ({ target }) => target.closest(".diagram") && !target.closest(".more") && pick(target));
addEventListener("keydown", ({ key, target }) => {
  if (key === "Enter" && target.matches("[data-from]")) pick(target);
  if (key === "Escape") pick(document.body);
});
