# PostgreSQL, three nodes and HAProxy. docs/cluster.md says how to make the .env and tls.pem that belong beside this file.
name: combatd

x-node: &node
  build: { context: .., dockerfile: deploy/Dockerfile }
  restart: always
  depends_on: [postgres]
  ulimits: { nofile: 200000 }

x-node-environment: &environment
  COMBATD_STORE: postgresql://combatd@postgres/combatd
  # Outside the URI, so that it may hold any character.
  PGPASSWORD: ${POSTGRES_PASSWORD:?}
  COMBATD_API_KEY: ${COMBATD_API_KEY:?}
  COMBATD_SECRET: ${COMBATD_SECRET:?}

services:
  postgres:
    image: postgres:15
    restart: always
    environment:
      POSTGRES_USER: combatd
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["postgres:/var/lib/postgresql/data"]

  node1:
    <<: *node
    environment: { <<: *environment, COMBATD_ADVERTISE: "node1:8080" }
  node2:
    <<: *node
    environment: { <<: *environment, COMBATD_ADVERTISE: "node2:8080" }
  node3:
    <<: *node
    environment: { <<: *environment, COMBATD_ADVERTISE: "node3:8080" }

  haproxy:
    image: haproxy:2.6
    restart: always
    depends_on: [node1, node2, node3]
    # So that it can read a key that only its owner may.
    user: ${TLS_OWNER:?}
    ports: ["8443:8443"]
    environment:
      COMBATD_BIND: ":8443"
      COMBATD_CERTIFICATE: /tls.pem
      COMBATD_NODE_1: node1:8080
      COMBATD_NODE_2: node2:8080
      COMBATD_NODE_3: node3:8080
    volumes:
      - ./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
      - ./tls.pem:/tls.pem:ro

volumes:
  postgres:
