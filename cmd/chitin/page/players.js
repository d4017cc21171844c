// Each tab that is open at once is a player of its own, with its own key and settings. A reload keeps its number.

const reloadPatience = 1500; // ms, for the page before a reload to let go

// hold reports whether the page has a player's lock, which it then keeps until it closes.
function hold(player, options) {
  return new Promise(resolve => {
    navigator.locks.request("chitin player " + player, options, lock => {
      resolve(lock !== null);
      return lock && new Promise(() => {});
    }).catch(() => resolve(false));
  });
}

async function choosePlayer() {
  const last = Number(sessionStorage.getItem("chitin player"));
  if (!navigator.locks) return 1; // browsers have them only over HTTPS and on loopback
  if (last > 0 && await hold(last, { signal: AbortSignal.timeout(reloadPatience) })) return last;
  for (let player = 1; player <= 64; player++) {
    if (await hold(player, { ifAvailable: true })) {
      sessionStorage.setItem("chitin player", player);
      return player;
    }
  }
  throw new Error("too many tabs are open");
}
