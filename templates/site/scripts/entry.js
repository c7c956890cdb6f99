// An entry's page: its keys, its macros and its chart.
"use strict";

onKey("w", () => $("#working").click());

for (const button of $$("#macros button")) {
  button.onclick = async () => {
    const macro = button.nextElementSibling;
    try {
      await navigator.clipboard.writeText(macro.textContent);
      button.textContent = "Copied";
    } catch {
      // A host without HTTPS has no clipboard API.
      getSelection().selectAllChildren(macro);
      button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
    }
  };
  button.onblur = () => (button.textContent = "Copy");
}

drawChart($("#chart"), ENTRIES.find((entry) => entry.id === $("#chart").dataset.entry));
