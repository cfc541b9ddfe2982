// Fetches a game's screen from its app.

const RETRY_MS = 2000;

export async function loadScreen(game) {
  const address = `/static/${game}/screen.js`;
  try {
    return (await import(address)).default;
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    // A browser never asks again for a module that failed to arrive, so only a reload helps.
    const isReachable = () => fetch(address).then(({ ok }) => ok, () => false);
    do await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    while (!(await isReachable()));
    location.reload();
    return new Promise(() => {});
  }
}
