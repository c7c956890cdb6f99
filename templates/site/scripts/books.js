// Each entry's card and fighting figures. They lie in a script for each book, which is loaded when first needed.
"use strict";

const DETAILS = {};
const loadingBooks = new Map();

function loadBook(book) {
  if (!loadingBooks.has(book)) {
    const src = siteUrl(`data/books/${book}.js`);
    loadingBooks.set(book, new Promise((onload, fail) => {
      const onerror = () => {
        loadingBooks.delete(book);
        fail(new Error(`${decodeURI(src)} could not be loaded.`));
      };
      document.head.append(el("script", { src, onload, onerror }));
    }));
  }
  return loadingBooks.get(book);
}

async function detailsOf(ids) {
  await Promise.all(ids.map((id) => loadBook(id.split("/")[0])));
  return ids.map((id) => DETAILS[id]);
}
