// The definitions once they are loaded: named types, limits and included groups are resolved.

export type EventKind =
  | "id"
  | "tag"
  | "text"
  | "choice"
  | "boolean"
  | "flag"
  | "number"
  | "integer"
  | "seconds"
  | "point"
  | "direction"
  | "vector";
export type RequestKind = Exclude<EventKind, "flag" | "vector"> | "duration" | "ids" | "tags" | "numbers" | "list";

export interface Value<Kind = EventKind | RequestKind> {
  name: string;
  kind: Kind;
  description?: string;
  /** Of a number, or of a list's length. */
  min?: number;
  max?: number;
  default?: string | number | boolean;
  choices?: string[];
  /** The record that a list holds. */
  of?: string;
}

export interface Field<Kind = EventKind | RequestKind> extends Value<Kind> {
  /** The entry of types.yaml that it takes its kind and range from. */
  namedType?: Value;
  required?: boolean;
  nullable?: boolean;
  /** Added to an event on request, and no part of what happened. */
  annotation?: boolean;
  since: number;
  /** The group that brought it, and the name under which that was included. */
  included?: { group: string; as: string };
}

export interface Described {
  name: string;
  description: string;
}

export interface Numbered extends Described {
  number: number;
  since: number;
}

export interface EventType extends Numbered {
  sentence: string;
  fields: Field<EventKind>[];
}

export interface CommandType extends Numbered {
  sender: "player" | "backend";
  /** The last part of a route of its own. */
  path?: string;
  /** Without `type`. */
  fields: Field<RequestKind>[];
}

export interface Group extends Described {
  fields: Field<EventKind>[];
  /** The event whose fields it has. */
  event?: string;
}

export interface SetupRecord extends Described {
  fields: Field<RequestKind>[];
}

/** What has a number is in the order of those numbers. */
export interface Protocol {
  limits: Record<string, number>;
  types: Value[];
  groups: Group[];
  events: EventType[];
  commands: CommandType[];
  setup: SetupRecord[];
  problems: (Numbered & { status: number })[];
  closeCodes: (Numbered & { reason: string })[];
}
