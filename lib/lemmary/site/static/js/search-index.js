// Queries to Pagefind. The site has a few indexes, whose results are merged here.
import { root } from "./site.js";

export const KEY = /zq\d{10}\.?/g;
const folded = (text) => text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "");
let loading;

async function load() {
  const folder = new URL("assets/lemmary/search/", root);
  const length = await (await fetch(new URL("count.json", folder))).json();
  return Promise.all(
    Array.from({ length }, async (_, number) => {
      const index = await import(new URL(`${number}/pagefind.js`, folder));
      await index.options({ excerptLength: 24 });
      return index;
    }),
  );
}

const indexes = () => (loading ??= load());

// The word that the build gave to a page with exactly this title or id: a CRC-32 of its letters.
function exactKey(name) {
  let sum = ~0;
  for (const byte of new TextEncoder().encode(folded(name).replace(/[^\p{L}\p{N}]/gu, ""))) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return `zq${String(~sum >>> 0).padStart(10, "0")}`;
}

// Failing a word, Pagefind settles for any start of it, so that "aardvark" finds every "a".
async function honest(index, query, filters, letters) {
  const { results } = await index.search(query || null, { filters });
  if (!query || !results.length) return results;
  const content = folded((await results[0].data()).content);
  const words = folded(query).match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.every((word) => content.includes(word.slice(0, letters))) ? results : [];
}

export async function filters() {
  const found = await Promise.all((await indexes()).map((index) => index.filters()));
  return (name) => [...new Set(found.flatMap((values) => Object.keys(values[name] ?? {})))].filter(Boolean).sort();
}

// Results whose `data()` loads them, exact names first.
export async function find(query, filters) {
  const all = await indexes();
  const ask = async (words, letters) =>
    (await Promise.all(all.map((index) => honest(index, words, filters, letters)))).flat().sort((a, b) => b.score - a.score);
  const [exact, worded] = await Promise.all([query ? ask(exactKey(query), Infinity) : [], ask(query, 3)]);
  return [...exact, ...worded.filter((result) => !exact.some(({ id }) => id === result.id))];
}
