// The copy buttons, which stay hidden where scripts are blocked.
"use strict";

(() => {
  const MILLISECONDS_SHOWN = 2000;

  // A page served over plain HTTP has no navigator.clipboard, but may copy what is selected.
  async function copy(code) {
    try {
      await navigator.clipboard.writeText(code.textContent);
      return true;
    } catch {
      getSelection().selectAllChildren(code);
      return document.execCommand("copy");
    }
  }

  for (const button of document.querySelectorAll("button.copy")) {
    button.hidden = false;
    button.addEventListener("click", async () => {
      const isCopied = await copy(button.parentElement.querySelector("code"));
      button.textContent = isCopied ? "Copied" : "Selected";
      setTimeout(() => (button.textContent = "Copy"), MILLISECONDS_SHOWN);
    });
  }
})();
