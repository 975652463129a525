// Starts the game, or says why it cannot. This file alone must run in old browsers, so it is written in ES5.
(function () {
  /** @param {string} id */
  function element(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
  }

  element("reload").onclick = function () {
    location.reload();
  };

  // The newest things that the game uses: WebAssembly's exceptions, <dialog>, and a content security policy that allows
  // WebAssembly without eval. Under an older policy even an empty module is refused.
  function isNewEnough() {
    try {
      new WebAssembly.Module(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]));
      return "Tag" in WebAssembly && typeof HTMLDialogElement !== "undefined";
    } catch (_refusal) {
      return false;
    }
  }

  if (!isNewEnough()) {
    element("progress").style.display = "none";
    element("too-old").hidden = false;
    return;
  }

  var main = document.createElement("script");
  main.type = "module";
  main.src = "main.js";
  main.onerror = function () {
    element("progress").hidden = true;
    element("not-downloaded").hidden = false;
    element("reload").hidden = false;
  };
  document.body.appendChild(main);
})();
