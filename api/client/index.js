export { Client } from "./client.js";
export { Mirror } from "./mirror.js";
export { CombatError } from "./problem.js";
