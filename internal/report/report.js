// The controls start hidden, so that the page is whole where scripts may not run.
"use strict";

const filters = document.getElementById("filters");

function applyFilters() {
  const chosen = [...filters.querySelectorAll("select")].filter((select) => select.value !== "");
  for (const item of document.querySelectorAll("[data-verdict]")) {
    item.hidden = chosen.some((select) => item.dataset[select.name] !== select.value);
  }
  const all = document.querySelectorAll("article").length;
  const shown = document.querySelectorAll("article:not([hidden])").length;
  filters.querySelector("output").value = `${shown} of ${all} shown`;
}

async function copy(button) {
  const block = button.closest("section").querySelector("pre");
  try {
    await navigator.clipboard.writeText(block.textContent);
    button.textContent = "Copied";
  } catch {
    // A page that is served over plain HTTP has no clipboard.
    getSelection().selectAllChildren(block);
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  }
  setTimeout(() => (button.textContent = "Copy"), 2000);
}

if (filters) {
  filters.hidden = false;
  filters.addEventListener("change", applyFilters);
  // A browser restores the choices only once the page is shown.
  addEventListener("pageshow", applyFilters);
}
for (const button of document.querySelectorAll("button")) {
  button.hidden = false;
  button.addEventListener("click", () => copy(button));
}
