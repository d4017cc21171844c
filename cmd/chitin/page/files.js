// The calls of Node's fs that Go makes, on files that the browser keeps in IndexedDB.

const openFlags = { O_WRONLY: 1, O_RDWR: 2, O_CREAT: 0o100, O_EXCL: 0o200, O_TRUNC: 0o1000, O_APPEND: 0o2000, O_DIRECTORY: 0o200000 };
const [fileType, folderType] = [0o100000, 0o40000];
const saveDelay = 2000; // ms, for a file that stays open

function fail(code) {
  throw Object.assign(new Error(code), { code });
}

function settled(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = event => reject(event.target.error);
  });
}

function resolvePath(path) {
  const names = [];
  for (const name of path.split("/")) {
    if (name === "..") names.pop();
    else if (name !== "" && name !== ".") names.push(name);
  }
  return "/" + names.join("/");
}

const parentOf = path => resolvePath(path + "/..");

class Files {
  // A node is {id, mode, size, mtimeMs}. One that is open also has its data.
  #nodes = new Map([["/", { id: 0, mode: folderType | 0o700, size: 0, mtimeMs: 0 }]]);
  #descriptors = new Map();
  #lastDescriptor = 2;
  #changedPaths = new Set();
  #changedNodes = new Set();
  #timer = 0;
  #database;
  #saving = Promise.resolve();

  // load reads what the database has but the files' contents. Without it, nothing outlasts the page.
  async load(name) {
    const opening = indexedDB.open(name, 1);
    opening.onupgradeneeded = () => ["paths", "contents"].forEach(store => opening.result.createObjectStore(store));
    const database = await settled(opening);
    database.onversionchange = () => database.close();
    const paths = database.transaction("paths").objectStore("paths");
    const [names, nodes] = await Promise.all([settled(paths.getAllKeys()), settled(paths.getAll())]);
    names.forEach((path, i) => this.#nodes.set(path, nodes[i]));
    this.#database = database;
  }

  // #save waits for earlier saves, whose changes are its own if they fail.
  #save() {
    this.#saving = this.#saving.catch(() => {}).then(() => this.#store());
    return this.#saving;
  }

  // #store puts all changes in one transaction, so a rename is never seen in part.
  async #store() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const [changedPaths, changedNodes] = [this.#changedPaths, this.#changedNodes];
    if (!this.#database || changedPaths.size + changedNodes.size === 0) return;
    this.#changedPaths = new Set();
    this.#changedNodes = new Set();
    try {
      const transaction = this.#database.transaction(["paths", "contents"], "readwrite");
      const [paths, contents] = ["paths", "contents"].map(store => transaction.objectStore(store));
      for (const path of changedPaths) paths.delete(path);
      for (const node of changedNodes) {
        if (node.isRemoved) contents.delete(node.id);
        else if (node.data) contents.put(node.data.slice(0, node.size), node.id);
      }
      for (const [path, node] of this.#nodes) {
        const { id, mode, size, mtimeMs } = node;
        if (changedPaths.has(path) || changedNodes.has(node)) paths.put({ id, mode, size, mtimeMs }, path);
      }
      await settled(transaction);
    } catch (error) {
      changedPaths.forEach(path => this.#changedPaths.add(path));
      changedNodes.forEach(node => this.#changedNodes.add(node));
      fail(error?.name === "QuotaExceededError" ? "ENOSPC" : "EIO");
    }
  }

  #find(path) {
    return this.#nodes.get(resolvePath(path)) ?? fail("ENOENT");
  }

  #opened(descriptor) {
    return this.#descriptors.get(descriptor) ?? fail("EBADF");
  }

  #below(path) {
    return [...this.#nodes.keys()].filter(other => other !== "/" && other.startsWith(path === "/" ? path : path + "/"));
  }

  #put(path, node) {
    if (!(this.#find(parentOf(path)).mode & folderType)) fail("ENOTDIR");
    this.#nodes.set(path, node);
    this.#changedPaths.add(path);
  }

  #create(path, mode) {
    const node = { id: Math.floor(Math.random() * 2 ** 48) + 1, mode, size: 0, mtimeMs: Date.now(), data: new Uint8Array() };
    this.#put(path, node);
    return node;
  }

  #remove(path) {
    const node = this.#find(path);
    node.isRemoved = true;
    this.#nodes.delete(path);
    this.#changedPaths.add(path);
    this.#changedNodes.add(node);
  }

  #resize(node, size) {
    if (size > node.data.length) {
      const data = new Uint8Array(Math.max(size, 2 * node.data.length));
      data.set(node.data);
      node.data = data;
    }
    node.data.fill(0, size, node.size);
    node.size = size;
    node.mtimeMs = Date.now();
    this.#changedNodes.add(node);
    this.#timer ||= setTimeout(() => this.#save().catch(() => {}), saveDelay); // closing the file reports a failure
  }

  #describe({ id, mode, size, mtimeMs }) {
    const times = { atimeMs: mtimeMs, mtimeMs, ctimeMs: mtimeMs };
    return { dev: 1, ino: id, mode, nlink: 1, uid: 0, gid: 0, rdev: 0, size, blksize: 4096, blocks: 0, ...times, isDirectory: () => !!(mode & folderType) };
  }

  async open(path, flags, permissions) {
    path = resolvePath(path);
    const writes = flags & (openFlags.O_WRONLY | openFlags.O_RDWR);
    if (flags & openFlags.O_EXCL && this.#nodes.has(path)) fail("EEXIST");
    if (flags & openFlags.O_CREAT && !this.#nodes.has(path)) this.#create(path, fileType | permissions);
    const node = this.#find(path);
    if (node.mode & folderType && writes) fail("EISDIR");
    if (node.mode & fileType && flags & openFlags.O_DIRECTORY) fail("ENOTDIR");
    if (!node.data) {
      const stored = node.size > 0 ? await settled(this.#database.transaction("contents").objectStore("contents").get(node.id)) : new Uint8Array();
      node.data ??= stored ?? fail("EIO");
    }
    if (flags & openFlags.O_TRUNC && writes) this.#resize(node, 0);
    this.#descriptors.set(++this.#lastDescriptor, { node, writes, appends: flags & openFlags.O_APPEND, position: 0 });
    return this.#lastDescriptor;
  }

  async close(descriptor) {
    const { node, writes } = this.#opened(descriptor);
    this.#descriptors.delete(descriptor);
    if (writes) await this.#save();
    this.#saving = this.#saving.then(() => {
      const isOpen = [...this.#descriptors.values()].some(other => other.node === node);
      if (this.#database && !isOpen && !this.#changedNodes.has(node)) delete node.data;
    }, () => {});
  }

  read(descriptor, buffer, offset, length, position) {
    const file = this.#opened(descriptor);
    if (file.node.mode & folderType) fail("EISDIR");
    const start = position ?? file.position;
    const piece = file.node.data.subarray(start, Math.min(start + length, file.node.size));
    buffer.set(piece, offset);
    if (position === null) file.position += piece.length;
    return piece.length;
  }

  write(descriptor, buffer, offset, length, position) {
    const file = this.#opened(descriptor);
    if (!file.writes) fail("EBADF");
    const start = file.appends ? file.node.size : position ?? file.position;
    this.#resize(file.node, Math.max(file.node.size, start + length));
    file.node.data.set(buffer.subarray(offset, offset + length), start);
    if (position === null) file.position = start + length;
    return length;
  }

  async truncate(path, size) {
    const descriptor = await this.open(path, openFlags.O_WRONLY);
    this.ftruncate(descriptor, size);
    await this.close(descriptor);
  }

  ftruncate(descriptor, size) { this.#resize(this.#opened(descriptor).node, size); }
  fsync() { return this.#save(); }
  fstat(descriptor) { return this.#describe(this.#opened(descriptor).node); }
  stat(path) { return this.#describe(this.#find(path)); }
  lstat(path) { return this.stat(path); }
  readlink(path) { fail(this.#find(path) && "EINVAL"); }
  chmod(path, permissions) { return this.#setPermissions(this.#find(path), permissions); }
  fchmod(descriptor, permissions) { return this.#setPermissions(this.#opened(descriptor).node, permissions); }

  #setPermissions(node, permissions) {
    node.mode = node.mode & (fileType | folderType) | permissions;
    this.#changedNodes.add(node);
    return this.#save();
  }

  utimes(path, _, seconds) {
    this.#find(path).mtimeMs = 1000 * seconds;
    this.#changedPaths.add(resolvePath(path));
    return this.#save();
  }

  readdir(path) {
    path = resolvePath(path);
    return this.#below(path).filter(other => parentOf(other) === path).map(other => other.slice(other.lastIndexOf("/") + 1));
  }

  mkdir(path, permissions) {
    path = resolvePath(path);
    if (this.#nodes.has(path)) fail("EEXIST");
    this.#create(path, folderType | permissions);
    return this.#save();
  }

  unlink(path) {
    if (this.#find(path).mode & folderType) fail("EISDIR");
    this.#remove(resolvePath(path));
    return this.#save();
  }

  rmdir(path) {
    path = resolvePath(path);
    if (this.#find(path).mode & fileType) fail("ENOTDIR");
    if (path === "/" || this.#below(path).length > 0) fail("ENOTEMPTY");
    this.#remove(path);
    return this.#save();
  }

  rename(from, to) {
    [from, to] = [from, to].map(resolvePath);
    const [node, replaced] = [this.#find(from), this.#nodes.get(to)];
    if (from === to) return;
    if (from === "/" || to.startsWith(from + "/")) fail("EINVAL");
    if (replaced && (replaced.mode | node.mode) & folderType) fail("EEXIST");
    if (replaced) this.#remove(to);
    for (const path of [from, ...this.#below(from).sort()]) {
      this.#put(to + path.slice(from.length), this.#nodes.get(path));
      this.#nodes.delete(path);
      this.#changedPaths.add(path);
    }
    return this.#save();
  }
}

// installFiles makes them Go's. What the program prints goes to print, with its descriptor.
function installFiles(files, print) {
  const fs = globalThis.fs; // Go's own, whose calls all fail
  for (const name of Object.getOwnPropertyNames(Files.prototype).filter(name => name in fs && name !== "constructor")) {
    fs[name] = (...args) => {
      const done = args.pop();
      const failed = error => done(typeof error?.code === "string" ? error : Object.assign(new Error(String(error)), { code: "EIO" }));
      let result;
      try {
        result = name === "write" && args[0] <= 2 ? fs.writeSync(args[0], args[1]) : files[name](...args);
      } catch (error) {
        return failed(error);
      }
      if (result instanceof Promise) result.then(value => done(null, value), failed);
      else done(null, result);
    };
  }
  fs.constants = openFlags;
  fs.writeSync = (descriptor, bytes) => {
    print(descriptor, bytes);
    return bytes.length;
  };
  globalThis.process.cwd = () => "/";
  globalThis.path.resolve = resolvePath;
}
