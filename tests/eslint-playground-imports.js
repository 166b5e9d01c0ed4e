// An ESLint rule that keeps the playground's folders apart. It also reads the imports of types in JSDoc comments,
// which ESLint's own no-restricted-imports does not see.
import path from "node:path";

const PLAYGROUND = path.join(import.meta.dirname, "../api/playground");
const CLIENT = "../client";

/**
 * The folders that each folder may import, besides the client. "." is the playground's top level.
 * @type {Record<string, string[] | undefined>}
 */
const USES = {
  ui: [],
  pack: [],
  session: ["ui", "pack"],
  arena: ["ui", "pack"],
  lobby: ["ui", "pack"],
  editor: ["ui", "pack"],
  viewer: ["ui", "pack", "arena"],
  replays: ["ui", "pack", "viewer"],
  play: ["ui", "pack", "session", "viewer"],
  admin: ["ui", "pack", "session", "lobby", "editor", "viewer", "replays", "play"],
  ".": ["ui", "session", "play", "admin"],
};

const TYPE_IMPORT = /(?:@import\s[^"]*|import\()"([^"]+)"/g;

/** @param {string} file */
const folderOf = (file) => path.relative(PLAYGROUND, path.dirname(file)) || ".";

/** @type {import("eslint").Rule.RuleModule} */
export default {
  meta: {
    type: "problem",
    messages: {
      direction: "{{from}}/ may not import {{to}}/. See USES in tests/eslint-playground-imports.js.",
      entry: "Import {{to}}/ through its index.js.",
    },
  },
  create(context) {
    /** @type {(specifier: string, loc: any) => void} */
    const check = (specifier, loc) => {
      const target = path.resolve(path.dirname(context.filename), specifier);
      const [from, to] = [folderOf(context.filename), folderOf(target)];
      if (from === to) return;
      const data = { from, to };
      if (to !== CLIENT && !USES[from]?.includes(to)) context.report({ loc, messageId: "direction", data });
      else if (path.basename(target) !== "index.js") context.report({ loc, messageId: "entry", data });
    };
    return {
      /** @param {any} node */
      "ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration"({ source }) {
        if (typeof source?.value === "string") check(source.value, source.loc);
      },
      Program() {
        for (const { value, loc } of context.sourceCode.getAllComments())
          for (const [, specifier] of value.matchAll(TYPE_IMPORT)) check(specifier, loc);
      },
    };
  },
};
