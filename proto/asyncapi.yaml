asyncapi: 3.0.0
info:
  title: combatd streams
  version: 0.1.0
  description: A match's events, and commands without a request each. openapi.yaml has the rest of the protocol.
defaultContentType: application/json

servers:
  local:
    host: 127.0.0.1:8080
    protocol: ws
    description: The same port as HTTP. TLS ends at a balancer.
    security:
      - $ref: "#/components/securitySchemes/header"
      - $ref: "#/components/securitySchemes/subprotocol"
      - $ref: "#/components/securitySchemes/query"

channels:
  stream:
    address: /v1/matches/{id}/stream
    description: |
      Bad credentials get 401 or 403 before the upgrade. `Origin` is ignored. No subprotocol is needed; if any are
      offered, the first that is not a credential is echoed.

      Without `after`, the stream starts with a snapshot. With it, the stream goes on from `seq` `after` + 1, or starts
      with a snapshot where that is too old or ahead of the match. A snapshot may also come later, where the stream
      has fallen behind the history that is kept. A snapshot always replaces the client's state.

      The server sends text frames of ASCII, and no message passes 60,000 bytes. It pings every 20 s, and drops a
      connection that has been silent for 60 s. `CloseCode` says why a stream was closed and what to do.

      After `match_ended` the stream stays open for about 10 s, so that commands already on their way get their `ended`
      replies. A client need not wait for the close.
    parameters:
      id: {description: The match's id.}
    bindings:
      ws:
        method: GET
        query:
          type: object
          properties:
            token: {type: string, description: The credential.}
            after: {type: integer, minimum: 0, description: The last `seq` that the client has.}
    messages:
      snapshot: {$ref: "#/components/messages/Snapshot"}
      update: {$ref: "#/components/messages/Update"}
      command: {$ref: "#/components/messages/Command"}

operations:
  push:
    action: send
    summary: The server pushes the match's state and events, in order and with no gaps.
    channel: {$ref: "#/channels/stream"}
    messages:
      - $ref: "#/channels/stream/messages/snapshot"
      - $ref: "#/channels/stream/messages/update"
  takeCommand:
    action: receive
    summary: The server takes any command that the stream's credential allows.
    description: >
      Replies come in the order of the commands, each with or after its events. An accepted `move` with no id gets
      none.
    channel: {$ref: "#/channels/stream"}
    messages:
      - $ref: "#/channels/stream/messages/command"
    reply:
      channel: {$ref: "#/channels/stream"}
      messages:
        - $ref: "#/channels/stream/messages/update"

components:
  securitySchemes:
    header: {type: http, scheme: bearer, description: A token or the backend key.}
    subprotocol:
      type: httpApiKey
      in: header
      name: Sec-WebSocket-Protocol
      description: >
        The same for browsers, which set no other header. Offer `combatd`, and `combatd.token.` followed by the
        credential. Percent-encode the backend key; a token needs no encoding.
    query: {type: httpApiKey, in: query, name: token, description: The same in the URL. Proxies often log it.}

  messages:
    Snapshot:
      summary: The match's state, or one part of it.
      payload: {$ref: "#/components/schemas/SnapshotMessage"}
    Update:
      summary: New events, and replies to this stream's commands.
      payload: {$ref: "#/components/schemas/UpdateMessage"}
    Command:
      summary: One command of up to 16 KiB, in a text or a binary message.
      payload: {$ref: "#/components/schemas/StreamCommand"}

  schemas:
    SnapshotMessage:
      type: object
      required: [snapshot, events, replies]
      properties:
        snapshot: {$ref: "#/components/schemas/SnapshotPart"}
        more: {const: true, description: Another part follows.}
        events: {type: array, maxItems: 0}
        replies: {type: array, maxItems: 0}
    SnapshotPart:
      description: >
        A large snapshot comes in parts with one `seq`: join their lists. An entity too large for one message comes as
        several entries with one `id`: merge them.
      allOf: [{$ref: "./openapi.yaml#/components/schemas/SnapshotFields"}]
      type: object
      required: [entities]
      properties:
        entities: {type: array, items: {$ref: "./openapi.yaml#/components/schemas/EntityFields"}}
        more: {const: true, description: Another part follows.}
    UpdateMessage:
      type: object
      required: [events, replies]
      properties:
        events: {type: array, items: {$ref: "#/components/schemas/StreamEvent"}}
        replies: {type: array, items: {$ref: "#/components/schemas/Reply"}}
    Reply:
      description: As the answer over HTTP, without the events. `code` and `detail` are there if it was refused.
      allOf:
        - $ref: "./openapi.yaml#/components/schemas/OutcomeFields"
        - $ref: "./openapi.yaml#/components/schemas/RefusalFields"
      type: object
      required: [status, seq]
      properties:
        status: {type: integer, description: The HTTP status that it would have had.}
        seq: {type: integer, minimum: 0, description: The match's last event once the command had run.}

    # Generated from proto/definitions by proto/generate/index.js. Do not edit below.
    CloseCode:
      type: integer
      oneOf:
        - const: 1000
          description: The match ended about 10 s ago, and every event has been sent. Do not reconnect.
        - const: 1009
          description: The client sent a message of over 16384 bytes. Resume with `after`, without that command.
        - {const: 1011, description: The stored match is damaged. Do not reconnect.}
        - const: 1012
          description: The node is stopping or draining, or another has joined that may take this stream. Resume with `after`,
            after a random delay.
        - {const: 1013, description: The client read nothing for 10 s or fell behind. Resume with `after`.}
        - {const: 4401, description: The token has expired. Get a new one and resume.}
        - {const: 4404, description: The match has been purged. Do not reconnect.}
        - const: 4409
          description: This was the oldest stream of a player who opened over 8, or of the spectator's token with the most
            when the match was full. Do not reconnect.
    StreamCommand:
      oneOf:
        - {$ref: ./openapi.yaml#/components/schemas/SkillCommand}
        - {$ref: ./openapi.yaml#/components/schemas/ElementCommand}
        - {$ref: ./openapi.yaml#/components/schemas/MoveCommand}
        - {$ref: ./openapi.yaml#/components/schemas/ForfeitCommand}
        - {$ref: ./openapi.yaml#/components/schemas/PingCommand}
        - {$ref: ./openapi.yaml#/components/schemas/AdvanceCommand}
        - {$ref: ./openapi.yaml#/components/schemas/EffectCommand}
        - {$ref: ./openapi.yaml#/components/schemas/CleanseCommand}
        - {$ref: ./openapi.yaml#/components/schemas/HitCommand}
        - {$ref: ./openapi.yaml#/components/schemas/ReviveCommand}
        - {$ref: ./openapi.yaml#/components/schemas/AddCommand}
        - {$ref: ./openapi.yaml#/components/schemas/RemoveCommand}
        - {$ref: ./openapi.yaml#/components/schemas/BotCommand}
        - {$ref: ./openapi.yaml#/components/schemas/EndCommand}
        - {$ref: ./openapi.yaml#/components/schemas/EndTurnCommand}
        - {$ref: ./openapi.yaml#/components/schemas/ReleaseCommand}
        - {$ref: ./openapi.yaml#/components/schemas/CancelCommand}
        - {$ref: ./openapi.yaml#/components/schemas/EquipCommand}
        - {$ref: ./openapi.yaml#/components/schemas/UnequipCommand}
        - {$ref: ./openapi.yaml#/components/schemas/SwitchCommand}
    StreamEvent:
      oneOf:
        - {$ref: ./openapi.yaml#/components/schemas/SkillStartedEvent}
        - {$ref: ./openapi.yaml#/components/schemas/SkillHitEvent}
        - {$ref: ./openapi.yaml#/components/schemas/SkillInterruptedEvent}
        - {$ref: ./openapi.yaml#/components/schemas/SkillDroppedEvent}
        - {$ref: ./openapi.yaml#/components/schemas/CooldownChangedEvent}
        - {$ref: ./openapi.yaml#/components/schemas/ElementAppliedEvent}
        - {$ref: ./openapi.yaml#/components/schemas/ElementChangedEvent}
        - {$ref: ./openapi.yaml#/components/schemas/ElementRemovedEvent}
        - {$ref: ./openapi.yaml#/components/schemas/ReactionEvent}
        - {$ref: ./openapi.yaml#/components/schemas/CueEvent}
        - {$ref: ./openapi.yaml#/components/schemas/CueEndedEvent}
        - {$ref: ./openapi.yaml#/components/schemas/DamageEvent}
        - {$ref: ./openapi.yaml#/components/schemas/HealedEvent}
        - {$ref: ./openapi.yaml#/components/schemas/ImmuneEvent}
        - {$ref: ./openapi.yaml#/components/schemas/DiedEvent}
        - {$ref: ./openapi.yaml#/components/schemas/RevivedEvent}
        - {$ref: ./openapi.yaml#/components/schemas/EffectAppliedEvent}
        - {$ref: ./openapi.yaml#/components/schemas/EffectChangedEvent}
        - {$ref: ./openapi.yaml#/components/schemas/EffectRemovedEvent}
        - {$ref: ./openapi.yaml#/components/schemas/AttributeChangedEvent}
        - {$ref: ./openapi.yaml#/components/schemas/MovedEvent}
        - {$ref: ./openapi.yaml#/components/schemas/ProjectileLaunchedEvent}
        - {$ref: ./openapi.yaml#/components/schemas/ProjectileTurnedEvent}
        - {$ref: ./openapi.yaml#/components/schemas/ProjectileEndedEvent}
        - {$ref: ./openapi.yaml#/components/schemas/ZoneStartedEvent}
        - {$ref: ./openapi.yaml#/components/schemas/ZoneEndedEvent}
        - {$ref: ./openapi.yaml#/components/schemas/EntityAddedEvent}
        - {$ref: ./openapi.yaml#/components/schemas/EntityRemovedEvent}
        - {$ref: ./openapi.yaml#/components/schemas/BotChangedEvent}
        - {$ref: ./openapi.yaml#/components/schemas/ForfeitedEvent}
        - {$ref: ./openapi.yaml#/components/schemas/AssistEvent}
        - {$ref: ./openapi.yaml#/components/schemas/MatchStartedEvent}
        - {$ref: ./openapi.yaml#/components/schemas/MatchEndedEvent}
        - {$ref: ./openapi.yaml#/components/schemas/RuleFaultEvent}
        - {$ref: ./openapi.yaml#/components/schemas/OrderChangedEvent}
        - {$ref: ./openapi.yaml#/components/schemas/CycleStartedEvent}
        - {$ref: ./openapi.yaml#/components/schemas/TurnStartedEvent}
        - {$ref: ./openapi.yaml#/components/schemas/TurnEndedEvent}
        - {$ref: ./openapi.yaml#/components/schemas/TurnSkippedEvent}
        - {$ref: ./openapi.yaml#/components/schemas/VariableChangedEvent}
        - {$ref: ./openapi.yaml#/components/schemas/RoundStartedEvent}
        - {$ref: ./openapi.yaml#/components/schemas/RoundEndedEvent}
        - {$ref: ./openapi.yaml#/components/schemas/LoadoutChangedEvent}
        - {$ref: ./openapi.yaml#/components/schemas/SwitchedEvent}
