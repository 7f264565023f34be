// Lists that survive a reload of this tab.
import { config } from "./config.js";

const LONGEST = 500;

export function remembered(name) {
  const key = `${config.storage}:${name}`;
  let items = JSON.parse(sessionStorage.getItem(key) ?? "[]");
  const store = (changed) => sessionStorage.setItem(key, JSON.stringify((items = changed.slice(-LONGEST))));
  return {
    get items() {
      return items;
    },
    push: (item) => store([...items, item]),
    remove: (item) => store(items.filter((each) => each !== item)),
    clear: () => store([]),
    pop() {
      const last = items.at(-1);
      store(items.slice(0, -1));
      return last;
    },
  };
}
