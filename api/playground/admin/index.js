// What the page does with the backend key: creates and ends matches, and confirms hits.
export { AdminSession } from "./admin-session.js";
