/** @import * as Api from "./index.js" */

/** @implements {Api.CombatError} */
export class CombatError extends Error {
  name = "CombatError";

  /**
   * @param {Api.Problem} problem
   * @param {{cause?: unknown}} [options]
   */
  constructor(problem, options) {
    super(problem.detail, options);
    this.status = problem.status;
    this.code = problem.code;
    this.position = problem.position;
    this.faults = problem.faults ?? [];
  }
}

/**
 * @param {string} detail
 * @param {unknown} [cause]
 */
export const unreachable = (detail, cause) => new CombatError({ status: 0, code: "unreachable", detail }, { cause });

export const historyChanged = () =>
  new CombatError({ status: 0, code: "history_changed", detail: "the match has a new epoch; read its events again" });
