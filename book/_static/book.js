// The sidebar's list of claims, the filter of a table of claims, the graph's highlighting, and the search by place.

function signOf(verdict, name, sign) {
  const properties = { className: `sign ${verdict}`, role: "img", ariaLabel: name, title: name, textContent: sign };
  return Object.assign(document.createElement("span"), properties);
}

function listClaims(contents) {
  const root = document.documentElement.dataset.content_root;
  const here = contents.dataset.page;
  for (const chapter of contents.querySelectorAll("[data-chapter]")) {
    const claims = CLAIMBOOK_CONTENTS[chapter.dataset.chapter] ?? [];
    if (chapter.dataset.chapter !== here && !claims.some(([page]) => page === here)) continue;
    const list = chapter.appendChild(document.createElement("ul"));
    for (const [page, title, ...mark] of claims) {
      const link = list.appendChild(document.createElement("li")).appendChild(document.createElement("a"));
      link.href = `${root}${page}.html`;
      link.append(signOf(...mark), title);
      if (page === here) link.ariaCurrent = "page";
    }
    const current = list.querySelector("[aria-current]");
    if (current) contents.closest(".bd-sidebar-primary").scrollTop = current.offsetTop - innerHeight / 2;
  }
}

function filterClaims(table) {
  const form = table.querySelector("form");
  const rows = [...table.querySelectorAll("tbody tr")];
  const update = () => {
    const wanted = Object.fromEntries(new FormData(form));
    const words = wanted.words.toLowerCase().split(/\s+/);
    for (const row of rows) {
      const text = row.textContent.toLowerCase();
      const matches = ["verdict", "document", "whose"].every((key) => !wanted[key] || wanted[key] === row.dataset[key]);
      row.hidden = !(matches && words.every((word) => text.includes(word)));
    }
    form.querySelector("output").value = `${rows.filter((row) => !row.hidden).length} of ${rows.length}`;
  };
  form.addEventListener("input", update);
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("pageshow", update);
  for (const link of document.querySelectorAll("a[data-whose]")) {
    link.addEventListener("click", () => {
      form.reset();
      form.elements.verdict.value = link.dataset.show ?? "";
      if (form.elements.whose) form.elements.whose.value = link.dataset.whose;
      update();
    });
  }
  update();
}

function highlightNeighbours(graph) {
  const light = (id) => {
    for (const arrow of graph.querySelectorAll(".arrow")) {
      arrow.classList.toggle("lit", arrow.dataset.from === id || arrow.dataset.to === id);
    }
  };
  for (const kind of ["pointerover", "focusin"]) {
    graph.addEventListener(kind, (event) => light(event.target.closest("a")?.dataset.id));
  }
  graph.addEventListener("pointerleave", () => light());
}

// Sphinx's search drops numbers, so it cannot find "Theorem 3.3". It also has no notion of whose claim a result is.
function searchPlaces(results) {
  const ours = new Set(CLAIMBOOK_PLACES.filter((place) => place.at(-1)).map(([href]) => href));
  const lastOfAll = -1;
  Scorer.score = ([page, , anchor, , score]) => (ours.has(`${page}.html${anchor}`) ? lastOfAll / score : score);

  const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+(\.\p{N}+)*/gu) ?? [];
  const wanted = wordsOf(new URLSearchParams(location.search).get("q") ?? "");
  if (!wanted.some((word) => /\d/.test(word))) return;
  const list = Object.assign(document.createElement("ul"), { id: "places", className: "search" });
  for (const [href, title, verdict, name, sign, at, source] of CLAIMBOOK_PLACES) {
    const words = wordsOf(at);
    if (!wanted.every((word) => words.includes(word))) continue;
    const link = Object.assign(document.createElement("a"), { href, textContent: title });
    const where = Object.assign(document.createElement("small"), { textContent: ` ${name} · ${at} · ${source}` });
    list.appendChild(document.createElement("li")).append(signOf(verdict, name, sign), link, where);
  }
  const heading = Object.assign(document.createElement("h2"), { textContent: "Claims at that place" });
  if (list.children.length) results.before(heading, list);
}

document.addEventListener("DOMContentLoaded", () => {
  document.querySelectorAll("nav.chapters").forEach(listClaims);
  document.querySelectorAll(".filtered").forEach(filterClaims);
  document.querySelectorAll("svg.graph").forEach(highlightNeighbours);
  document.querySelectorAll("#search-results").forEach(searchPlaces);
});
