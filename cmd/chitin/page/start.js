// Loads the game and runs it. build has the size of game.wasm, and whether it draws.

const keptLines = 8;

function add(parent, tag, style, text = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.style.cssText = style;
  element.textContent = text;
  return element;
}

// The panel lies behind the game's canvas until there is something to say.
const panel = add(document.body, "div", "position: fixed; inset: 0; z-index: -1; display: flex; flex-direction: column; align-items: center; " +
  "justify-content: center; gap: 1em; padding: 1em; text-align: center; background: #10131a; color: #e8ecf2; font: 16px/1.5 system-ui, sans-serif");
panel.id = "chitin-panel";
add(panel, "h1", "margin: 0; font-weight: 500", document.title);
const progress = add(panel, "progress", "width: min(20em, 80vw)");
const status = add(panel, "p", "margin: 0; max-width: 36em", "Loading");
status.role = "status";

function stop(message, details = "") {
  if (!progress.isConnected) return; // the first cause stands
  document.exitPointerLock?.();
  if (document.fullscreenElement) document.exitFullscreen();
  progress.remove();
  panel.style.zIndex = 1000;
  status.textContent = message;
  if (details) add(panel, "pre", "margin: 0; max-width: min(48em, 92vw); white-space: pre-wrap; overflow-wrap: anywhere; text-align: left; color: #aab4c4", details);
  const button = add(panel, "button", "font: inherit; padding: 0.4em 1.4em", "Try again");
  button.onclick = () => location.reload();
  button.focus();
}

function warn(message) {
  console.warn(message);
  const notice = add(document.body, "p", "position: fixed; inset: 0 0 auto; z-index: 999; margin: 0; padding: 0.5em; text-align: center; background: #5c4413; color: #fff", message);
  setTimeout(() => notice.remove(), 15000);
}

function whatIsMissing() {
  if (location.protocol === "file:") return "This page must be opened from a server, such as the game's own with --web and --web-root.";
  if (!globalThis.WebAssembly?.instantiateStreaming) return "This game needs WebAssembly, which this browser lacks or has turned off.";
  if (!build.draws) return "";
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context ? "" : "This game needs WebGL 2, which this browser lacks or has turned off. Turning on its graphics acceleration may help.";
}

async function showProgress(response) {
  const reader = response.body.getReader();
  progress.max = build.bytes;
  progress.value = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    progress.value += chunk.value.length;
    status.textContent = `Loading: ${Math.floor(100 * progress.position)}%`;
  }
  status.textContent = "Starting";
}

async function download(go) {
  const response = await fetch("game.wasm");
  if (!response.ok) throw new Error(`game.wasm: ${response.status} ${response.statusText}`);
  const [, loaded] = await Promise.all([showProgress(response.clone()), WebAssembly.instantiateStreaming(response, go.importObject)]);
  return loaded.instance;
}

async function openFiles() {
  const files = new Files();
  try {
    await files.load("chitin player " + await choosePlayer());
  } catch (error) {
    warn(`This browser keeps nothing for the game, so you will be a new player next time (${error.message}).`);
  }
  return files;
}

// Output passes each line to the console, and keeps those that say why the program ended.
class Output {
  #streams = new Map();
  errors = [];

  print(descriptor, bytes) {
    if (!this.#streams.has(descriptor)) this.#streams.set(descriptor, { decoder: new TextDecoder(), rest: "" });
    const stream = this.#streams.get(descriptor);
    const lines = (stream.rest + stream.decoder.decode(bytes, { stream: true })).split("\n");
    stream.rest = lines.pop();
    for (const line of lines) {
      console.log(line);
      if (descriptor === 2) this.#keep(line);
    }
  }

  #keep(line) {
    const isCrash = text => /^(panic|fatal error): /.test(text);
    if (!isCrash(this.errors[0])) this.errors = [line];
    else if (this.errors.length < keptLines) this.errors.push(line);
  }
}

async function start() {
  const missing = whatIsMissing();
  if (missing) return stop(missing);
  const go = new Go();
  let instance, files;
  try {
    [instance, files] = await Promise.all([download(go), openFiles()]);
  } catch (error) {
    return stop("The game could not be loaded. Its server may be away.", String(error));
  }
  const output = new Output();
  installFiles(files, (descriptor, bytes) => output.print(descriptor, bytes));
  go.env = { HOME: "/home", TMPDIR: "/" };
  go.exit = code => {
    go._resume = () => {}; // its listeners stay, and each would throw
    if (code === 0) stop("The game has ended.");
    else stop("The game has stopped.", output.errors.join("\n"));
  };
  await new Promise(resolve => setTimeout(resolve, 20)); // so that the status is drawn before Go takes the thread
  await go.run(instance);
}

start().catch(error => stop("The game has stopped.", String(error)));
