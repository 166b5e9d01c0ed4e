// tests/bench/run.sh capacity | node tests/bench/chart.js > docs/performance.svg
import { readFileSync } from "node:fs";

const TITLES = {
  http: "Commands a second, over HTTP",
  socket: "Commands a second, over the WebSocket",
  play: "3v3 matches on a core",
};
const NAMES = {
  combatd: "combatd",
  postgres: "combatd on PostgreSQL",
  bun: "Bun (relay only)",
  colyseus: "Colyseus (relay only)",
};
const [WIDTH, BARS_FROM, LONGEST_BAR, ROW] = [720, 180, 460, 24];

const figures = JSON.parse(readFileSync(0, "utf8")).capacity;
const shapes = [];
let y = 4;
for (const [benchmark, title] of Object.entries(TITLES)) {
  const rows = Object.entries(figures[benchmark]).sort((a, b) => b[1].size - a[1].size);
  shapes.push(`<text x="12" y="${(y += ROW)}" font-weight="bold">${title}</text>`);
  for (const [name, { size }] of rows) {
    const length = Math.round((LONGEST_BAR * size) / rows[0][1].size);
    const colour = NAMES[name].startsWith("combatd") ? "#e8590c" : "#adb5bd";
    y += ROW;
    shapes.push(
      `<text x="12" y="${y}">${NAMES[name]}</text>`,
      `<rect x="${BARS_FROM}" y="${y - 14}" width="${length}" height="18" fill="${colour}"/>`,
      `<text x="${BARS_FROM + length + 6}" y="${y}">${Number(size.toPrecision(3)).toLocaleString("en")}</text>`,
    );
  }
  y += ROW / 2;
}
console.log(`<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${y + 4}" font-family="sans-serif" font-size="13">
<rect width="100%" height="100%" fill="white"/>
${shapes.join("\n")}
</svg>`);
