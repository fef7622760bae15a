// Bundles src/ and the libraries that it imports into bundle/, which Go embeds.
// With --check it writes nothing, and fails if bundle/ is out of date.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const here = (/** @type {string} */ name) => fileURLToPath(new URL(name, import.meta.url));
const root = "../../../";
const read = (/** @type {string} */ path) => readFileSync(path, "utf8").replaceAll("\r\n", "\n");

const { outputFiles } = await build({
  entryPoints: [here("src/main.js"), here("src/style.css")],
  outdir: here("bundle"),
  bundle: true,
  minify: true,
  lineLimit: 200,
  target: "es2022",
  legalComments: "none", // LICENSES.txt has them in full.
  write: false,
});

const licences = Object.entries(JSON.parse(read(here(`${root}package.json`))).dependencies).map(([name, version]) =>
  `======== npmjs.com/package/${name} ${version} ========\n\n${read(here(`${root}node_modules/${name}/LICENSE`)).trim()}\n`);

for (const { path, text } of [...outputFiles, { path: here("bundle/LICENSES.txt"), text: licences.join("\n\n") }]) {
  if (!process.argv.includes("--check")) {
    writeFileSync(path, text);
  } else if (read(path) !== text) {
    console.error(`${path} is out of date: run "npm run build"`);
    process.exitCode = 1;
  }
}
