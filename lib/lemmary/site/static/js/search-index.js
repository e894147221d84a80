// Queries to Pagefind. The library and the ordinary pages have an index each.
import { root } from "./site.js";

const folder = new URL("assets/lemmary/search/", root);
export const KEY = /zq\d{10}\.?/g;
let loading;

function load() {
  return (loading ??= (async () => {
    const pagefind = await import(new URL("library/pagefind.js", folder));
    await pagefind.options({ excerptLength: 24 });
    await pagefind.mergeIndex(new URL("pages/", folder).pathname);
    return pagefind;
  })());
}

// The word that the build gave to a page with exactly this title or id: a CRC-32 of its letters.
function exactKey(name) {
  const letters = name.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  let sum = ~0;
  for (const byte of new TextEncoder().encode(letters)) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return `zq${String(~sum >>> 0).padStart(10, "0")}`;
}

export async function filters() {
  return (await load()).filters();
}

// Results whose `data()` loads them, exact names first.
export async function find(query, filters) {
  const pagefind = await load();
  const key = exactKey(query);
  const [named, worded] = await Promise.all([
    query ? pagefind.search(`"${key}"`, { filters }) : { results: [] },
    pagefind.search(query || null, { filters }),
  ]);
  const candidates = named.results.slice(0, 20);
  const pages = await Promise.all(candidates.map((result) => result.data()));
  const exact = candidates.filter((_, index) => pages[index].content.includes(key));
  return [...exact, ...worded.results.filter((result) => !exact.some(({ id }) => id === result.id))];
}
