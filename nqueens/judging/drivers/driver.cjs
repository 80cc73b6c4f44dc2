// JavaScript's driver. __init__.py has the protocol. languages.py gives the program `judgeLookUp`.
const fs = require("fs");
const { devNull } = require("os");
const { pathToFileURL } = require("url");

const METHODS = ["solveNQueens", "totalNQueens", "solve_n_queens", "total_n_queens"];
const file = process.argv[2];
const exit = process.exit;

function crash(error) {
  fs.writeSync(2, `\n${error?.stack ?? error}\n`);
  exit(1);
}

function attempt(get) {
  try {
    return get();
  } catch {
    return undefined; // it isn't defined, or the top-level code stopped short of it
  }
}

function methods() {
  const lookUp = (code) => attempt(() => globalThis.judgeLookUp(code));
  const source = fs.readFileSync(file, "utf8");
  const owners = [...source.matchAll(/\b(?:class|function|var|let|const)\s+([A-Z]\w*)/g)];
  const found = {};
  const offer = (key, method, call) => {
    if (typeof method === "function" && method.length <= 1) found[key] = call;
  };
  for (const name of METHODS) {
    const exported = lookUp("module.exports");
    const plain = lookUp(name) ?? exported?.[name] ?? (exported?.name === name && exported);
    offer(`.${name}`, plain, plain);
    for (const [, owner] of owners) {
      const kind = lookUp(owner);
      offer(`${owner}.${name}`, kind?.[name], (n) => kind[name](n));
      offer(`${owner}.${name}`, kind?.prototype?.[name], (n) => new kind(n)[name](n));
    }
  }
  return found;
}

// LeetCode takes any iterable for a list.
function plainValue(_, value) {
  if (typeof value === "bigint") return Number(value);
  return typeof value === "object" && value?.[Symbol.iterator] ? [...value] : value;
}

async function serve(replies) {
  const reply = async (object) => {
    const line = `${JSON.stringify(object, plainValue)}\n`;
    await new Promise((written) => process.stdout.write("\x1eend of call\x1e", written));
    fs.appendFileSync(replies, line);
  };
  // The program's own code must neither take the requests nor end the process.
  const { readFileSync } = fs;
  fs.readFileSync = (from, ...rest) =>
    readFileSync([0, "/dev/stdin"].includes(from) ? devNull : from, ...rest);
  const nothing = Object.assign(require("stream").Readable.from([]), { fd: 0 });
  Object.defineProperty(process, "stdin", { value: nothing });
  process.exit = () => {
    throw new Error("It called process.exit.");
  };
  process.on("uncaughtException", () => {}); // in what the top-level code left for later

  let stopped = "";
  await import(pathToFileURL(file)).catch((error) => (stopped = error?.name ?? "an error"));
  const found = methods();
  await reply({ methods: Object.keys(found), stopped });
  const request = Buffer.alloc(1024);
  for (let size; (size = fs.readSync(0, request)); ) {
    const [method, n] = request.toString("utf8", 0, size).split(" ");
    const value = await found[method](Number(n));
    await reply(value === undefined ? {} : { value });
  }
  exit(0);
}

serve(process.env.JUDGE_REPLIES).catch(crash);
