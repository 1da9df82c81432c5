// What the browser remembers. One that blocks storage remembers until the page is left.

function store(name) {
  const inMemory = new Map();
  return {
    get(key) {
      try {
        return inMemory.get(key) ?? JSON.parse(globalThis[name].getItem(key));
      } catch {
        return null;
      }
    },
    set(key, value) {
      inMemory.set(key, value);
      try {
        globalThis[name].setItem(key, JSON.stringify(value));
      } catch {
        // It stays in memory.
      }
    },
  };
}

export const lasting = store("localStorage");
const session = store("sessionStorage");
const inThisGame = (key) => `${location.pathname.replace(/\w+$/, "")} ${key}`;

// For this game, until the tab is closed.
export const forThisGame = {
  get: (key) => session.get(inThisGame(key)),
  set: (key, value) => session.set(inThisGame(key), value),
};
