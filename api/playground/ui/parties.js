// A player is known by the id of its party's leader. An entity with no party is a party of one.
/** @import { Entity, Snapshot } from "../../client/index.js" */

/** @param {Entity} entity */
export const leaderOf = ({ id, party }) => party ?? id;

/**
 * @param {Snapshot} view
 * @param {string | undefined} leader
 */
export const membersOf = ({ entities }, leader) => entities.filter((entity) => leaderOf(entity) === leader);

/**
 * @param {Snapshot} view
 * @param {string | undefined} leader
 */
export const onFieldOf = (view, leader) => membersOf(view, leader).find(({ off_field }) => !off_field);
