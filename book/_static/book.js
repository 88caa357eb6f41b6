// The sidebar's list of claims, the filter of a table of claims, and the graph's highlighting.

function listClaims(contents) {
  const root = document.documentElement.dataset.content_root;
  const here = contents.dataset.page;
  for (const chapter of contents.querySelectorAll("[data-chapter]")) {
    const claims = CLAIMBOOK_CONTENTS[chapter.dataset.chapter] ?? [];
    if (chapter.dataset.chapter !== here && !claims.some(([page]) => page === here)) continue;
    const list = chapter.appendChild(document.createElement("ul"));
    for (const [page, title, verdict, sign] of claims) {
      const link = list.appendChild(document.createElement("li")).appendChild(document.createElement("a"));
      const mark = Object.assign(document.createElement("span"), {
        className: `sign ${verdict}`,
        role: "img",
        ariaLabel: verdict,
        title: verdict,
        textContent: sign,
      });
      link.href = `${root}${page}.html`;
      link.append(mark, title);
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
      const matches = ["verdict", "document"].every((key) => !wanted[key] || wanted[key] === row.dataset[key]);
      row.hidden = !(matches && words.every((word) => text.includes(word)));
    }
    form.querySelector("output").value = `${rows.filter((row) => !row.hidden).length} of ${rows.length}`;
  };
  form.addEventListener("input", update);
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("pageshow", update);
  for (const link of document.querySelectorAll("[data-show]")) {
    link.addEventListener("click", () => {
      form.reset();
      form.elements.verdict.value = link.dataset.show;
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

document.addEventListener("DOMContentLoaded", () => {
  document.querySelectorAll("nav.chapters").forEach(listClaims);
  document.querySelectorAll(".filtered").forEach(filterClaims);
  document.querySelectorAll("svg.graph").forEach(highlightNeighbours);
});
