// Chooses the page's language, fetches its catalogue and letters, and words the page's own covers and dialogs. It is
// written in ES5, so that a browser which is too old for the game is told so in its language.
(function () {
  var tags = "en;@language_tags@".split(";"); // CMake fills them in
  /** @type {Record<string, string>} */
  var sentences = {};
  /** @type {FontFace | undefined} */
  var letters;
  var wanted = "en";
  var loading = Promise.resolve();

  /**
   * The first that the game has, if need be from another region: es-MX finds es.
   * @param {readonly string[]} wishes
   */
  function tagFor(wishes) {
    var found = wishes.map(function (wish) {
      /** @param {RegExp} ignored */
      function alike(ignored) {
        var plain = wish.replace(/_/g, "-").replace(ignored, "").toLowerCase();
        return tags.filter(function (tag) {
          return tag.replace(ignored, "").toLowerCase() === plain;
        })[0];
      }
      return alike(/^$/) || alike(/-.*/);
    });
    return found.filter(Boolean)[0] || "en";
  }

  /** @param {ArrayBuffer} file a little-endian MO file */
  function read(file) {
    var numbers = new Uint32Array(file, 0, file.byteLength >> 2);
    /** @param {number} at the place of a text's length, which its offset follows */
    function text(at) {
      return new TextDecoder().decode(new Uint8Array(file, numbers[at + 1], numbers[at]));
    }
    if (numbers[0] !== 0x950412de) throw new Error("The catalogue did not arrive.");
    /** @type {Record<string, string>} */
    var all = {};
    var place;
    for (place = 0; place < 2 * Number(numbers[2]); place += 2) {
      all[text(Number(numbers[3]) / 4 + place)] = text(Number(numbers[4]) / 4 + place);
    }
    return all;
  }

  /** @type {(() => void)[]} */
  var rewordings = [];
  [].forEach.call(document.querySelectorAll("[data-tr]"), function (/** @type {Element} */ element) {
    var node = element.getAttributeNode("aria-label") || /** @type {Node} */ (element.firstChild);
    var english = String(node.nodeValue).replace(/\s+/g, " ").trim();
    rewordings.push(function () {
      node.nodeValue = language.tr(english);
    });
  });

  /**
   * @param {string} tag
   * @param {ArrayBuffer} file
   * @param {FontFace} [font]
   */
  function use(tag, file, font) {
    if (tag !== wanted) return;
    sentences = tag === "en" ? {} : read(file);
    if (letters) document.fonts.delete(letters);
    letters = font;
    if (letters) document.fonts.add(letters);
    language.catalogue = new Uint8Array(file);
    language.tag = document.documentElement.lang = tag;
    document.documentElement.dir = sentences["direction\u0004ltr"] === "rtl" ? "rtl" : "ltr";
    rewordings.forEach(function (reword) {
      reword();
    });
  }

  /** @param {string} tag */
  function download(tag) {
    var name = "language-".concat(tag);
    var font = new FontFace("Snake Unifont", "url(".concat(name, ".woff2)")).load().catch(function () {
      return undefined; // the browser's own can stand in
    });
    var file = fetch(name.concat(".mo")).then(function (reply) {
      return reply.arrayBuffer();
    });
    return Promise.all([file, font]).then(function (both) {
      use(tag, both[0], both[1]);
    });
  }

  window.language = {
    tag: "en",
    catalogue: new Uint8Array(0),
    tr: function (english) {
      return sentences[english] || english;
    },
    choose: function (setting) {
      var tag = tagFor([setting].concat(navigator.languages));
      if (tag === wanted) return loading;
      wanted = tag;
      loading = (tag === "en" ? Promise.resolve(use(tag, new ArrayBuffer(0))) : download(tag)).catch(console.warn);
      return loading;
    },
    ready: loading,
  };

  var saved;
  try {
    saved = /^language = "(.*)"/m.exec(localStorage.getItem("glitch-snake/client.toml") || "");
  } catch (_forbidden) {
    saved = null;
  }
  language.ready = language.choose((saved || [])[1] || "auto");
})();
