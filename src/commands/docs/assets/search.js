// The search box, which stays hidden where scripts are blocked. A schema's text reaches the page
// only as text nodes.
"use strict";

(() => {
  const MOST_HITS = 100;
  const CONTEXT_BEFORE_MATCH = 60;
  const SHORTEST_SINGULAR = 3;

  const box = document.getElementById("search");
  const results = document.getElementById("results");
  const tally = document.getElementById("tally");
  const waiting = document.getElementById("waiting");
  const hits = document.getElementById("hits");
  const main = document.querySelector("main");
  let items = null;
  let isLoading = false;
  let opensFirstHit = false; // Enter came before the index did

  // Neither case nor accents matter. Each character keeps its place, so that matches can be marked.
  function fold(text) {
    return text.replace(/[^\0-\x7f]/g, (letter) => letter.normalize("NFD")[0]).toLowerCase();
  }

  function flatten([topic, environment, page, entries]) {
    const foldedTopic = fold(topic);
    return entries.map(([kind, name, anchor, doc, type, tenants, otherNames]) => ({
      kind,
      name,
      doc,
      type,
      place: [name === topic ? "" : topic, tenants, environment].filter(Boolean).join(" · "),
      link: anchor ? `${page}#${anchor}` : page,
      folded: {
        name: fold(name),
        otherNames: fold(otherNames).split(" "),
        doc: fold(doc),
        topic: foldedTopic,
      },
    }));
  }

  // People paste names with their quotes, and type questions.
  function wordsOf(query) {
    return fold(query)
      .split(/[\s"“”«»`¿?]+/)
      .map((word) => word.replace(/^[^\p{L}\p{N}_]+|[^\p{L}\p{N}_]+$/gu, ""))
      .filter(Boolean);
  }

  // The index can be large, so only those who search load it.
  function loadIndex() {
    if (isLoading) return;
    isLoading = true;
    const script = document.createElement("script");
    script.src = "search-index.js";
    script.onload = () => {
      items = window.catalogueIndex.flatMap(flatten);
      search();
      if (opensFirstHit) openFirstHit();
    };
    script.onerror = () => {
      isLoading = false;
      waiting.hidden = true;
      tally.textContent = "The search index could not be loaded.";
    };
    document.head.append(script);
  }

  function scoreName(name, word) {
    if (name === word || name.endsWith(`.${word}`)) return 8;
    if (name.includes(word, name.lastIndexOf(".") + 1)) return 4;
    return name.includes(word) ? 2 : 0;
  }

  // Of another name only the last part counts, or a namespace would find all that is in it.
  function scoreOtherName(name, word) {
    if (name === word || name.endsWith(`.${word}`)) return 6;
    return name.includes(word, name.lastIndexOf(".") + 2 - word.length) ? 2 : 0;
  }

  function scoreForm({ name, otherNames, doc }, word) {
    const points = otherNames.reduce(
      (best, other) => Math.max(best, scoreOtherName(other, word)),
      scoreName(name, word),
    );
    return points || (doc.includes(word) ? 1 : 0);
  }

  // The word, and what it may be the plural of in English or Spanish.
  function formsOf(word) {
    const singulars = [word.replace(/s$/, ""), word.replace(/es$/, ""), word.replace(/ies$/, "y")];
    return [word, ...singulars.filter((form) => form !== word && form.length >= SHORTEST_SINGULAR)];
  }

  function scoreWord(folded, forms) {
    return Math.max(...forms.map((form, index) => scoreForm(folded, form) / (index > 0 ? 2 : 1)));
  }

  // A word that only the topic's name has narrows a search, but finds nothing by itself.
  function score(item, words) {
    let total = 0;
    for (const forms of words) {
      const points = scoreWord(item.folded, forms);
      if (points === 0 && !forms.some((form) => item.folded.topic.includes(form))) return 0;
      total += points;
    }
    return ["topic", "schema", "not listed"].includes(item.kind) ? total * 3 : total;
  }

  function firstMatch(folded, words, from) {
    return words
      .map((word) => ({ start: folded.indexOf(word, from), length: word.length }))
      .filter(({ start }) => start >= 0)
      .sort((one, other) => one.start - other.start)[0];
  }

  function element(tag, className, ...children) {
    const node = document.createElement(tag);
    node.className = className;
    node.append(...children);
    return node;
  }

  function marked(className, text, words) {
    const node = element("span", className);
    const folded = fold(text);
    let at = 0;
    for (let match; (match = firstMatch(folded, words, at)); at = match.start + match.length) {
      const found = text.slice(match.start, match.start + match.length);
      node.append(text.slice(at, match.start), element("mark", "", found));
    }
    node.append(text.slice(at));
    return node;
  }

  function excerpt({ doc, folded }, words) {
    const match = firstMatch(folded.doc, words, 0);
    const start = match ? match.start - CONTEXT_BEFORE_MATCH : 0;
    return start > 0 ? `…${doc.slice(doc.lastIndexOf(" ", start) + 1 || start)}` : doc;
  }

  function hit(item, words) {
    const link = element(
      "a",
      "",
      marked("name", item.name, words),
      " ",
      element("code", "type", item.type),
      " ",
      element("span", "kind", item.kind),
      " ",
      element("span", "muted", item.place),
      marked("summary", excerpt(item, words), words),
    );
    link.href = item.link;
    return element("li", "", link);
  }

  function describe(count) {
    if (count > MOST_HITS) return `The best ${MOST_HITS} of ${count} results`;
    return count === 1 ? "1 result" : `${count || "No"} results`;
  }

  function rank(words) {
    const forms = words.map(formsOf);
    return items
      .map((item) => ({ item, points: score(item, forms) }))
      .filter(({ points }) => points > 0)
      .sort((one, other) => other.points - one.points);
  }

  // A pasted path or subject, such as events/a.b.c-value.avsc, stands for its topic or type.
  function withoutFileParts(word) {
    return word.replace(/^.*[/\\]/, "").replace(/(-value|-key)?(\.(avsc|avdl|avpr))?$/, "") || word;
  }

  // The index knows a field only by the last two parts of its path.
  function lastTwoParts(word) {
    return word.split(".").slice(-2).join(".");
  }

  function search() {
    let words = wordsOf(box.value);
    results.hidden = words.length === 0;
    main.hidden = !results.hidden;
    waiting.hidden = Boolean(items);
    if (results.hidden) return;
    if (!items) return loadIndex();
    let found = rank(words);
    for (const shorten of [withoutFileParts, lastTwoParts]) {
      if (found.length > 0) break;
      words = words.map(shorten);
      found = rank(words);
    }
    tally.textContent = describe(found.length);
    const forms = words.flatMap(formsOf);
    hits.replaceChildren(...found.slice(0, MOST_HITS).map(({ item }) => hit(item, forms)));
  }

  function show(query) {
    box.value = query;
    search();
  }

  // The query is kept in the history, for whoever comes back from a hit.
  function restoreQuery() {
    show(history.state?.query ?? "");
  }

  function forgetQuery() {
    opensFirstHit = false;
    if (history.state) history.replaceState(null, "");
  }

  // A hit may be on this very page, which must show again before the browser can scroll to it.
  // One at this very address adds nothing to the history, so a query kept there would come back.
  function followHit({ target, ctrlKey, metaKey, shiftKey }) {
    const link = target.closest("a");
    if (!link || ctrlKey || metaKey || shiftKey) return;
    history.replaceState(link.href === location.href ? null : { query: box.value }, "");
    show("");
    unfoldTarget();
  }

  function openFirstHit() {
    opensFirstHit = !items;
    hits.querySelector("a")?.click();
  }

  function navigate(event) {
    if (results.hidden) return;
    const stops = [box, ...hits.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      stops[stops.indexOf(event.target) + step]?.focus();
    } else if (event.key === "Enter" && event.target === box) {
      openFirstHit();
    } else if (event.key === "Escape") {
      forgetQuery();
      show("");
      box.focus();
    }
  }

  // Not every browser unfolds what a link leads into.
  function unfoldTarget() {
    document.querySelector(":target")?.closest("details")?.setAttribute("open", "");
  }

  box.hidden = false;
  box.addEventListener("focus", loadIndex);
  box.addEventListener("input", forgetQuery);
  box.addEventListener("input", search);
  box.addEventListener("keydown", navigate);
  hits.addEventListener("keydown", navigate);
  hits.addEventListener("click", followHit);
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === box) return;
    event.preventDefault();
    box.focus();
  });
  window.addEventListener("popstate", restoreQuery);
  window.addEventListener("pageshow", () => history.state && restoreQuery());
  window.addEventListener("hashchange", unfoldTarget);
  window.addEventListener("load", unfoldTarget);
})();
