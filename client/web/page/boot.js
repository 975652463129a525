// Starts the game, or says why it cannot. This file alone must run in old browsers, so it is written in ES5.
(function () {
  /** @param {string} id */
  function element(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
  }

  element("reload").onclick = function () {
    location.reload();
  };

  // WebAssembly's exceptions and <dialog> are the newest things that the game uses.
  if (typeof WebAssembly === "undefined" || !("Tag" in WebAssembly) || typeof HTMLDialogElement === "undefined") {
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
