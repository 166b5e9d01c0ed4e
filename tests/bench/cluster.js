// A cluster's everyday work: creating matches with the database far away, and finding its balance again.
import { Postgres, startCluster, sumOf } from "../e2e/support/cluster.js";
import { startLoad } from "../e2e/support/load.js";
import { startRelay } from "../e2e/support/relay.js";
import { sleep, trainees, until } from "../e2e/support/server.js";
import { startNode } from "./contenders.js";
import { roundTrips, timed } from "./faults.js";

/** Runs `work` as a test would be run, with its clean-up afterwards. */
async function withPostgres(work) {
  const postgres = await new Postgres().start();
  const cleanUps = [() => postgres.stop()];
  const figures = await work(postgres, { after: (cleanUp) => cleanUps.unshift(cleanUp) });
  for (const cleanUp of cleanUps) await cleanUp();
  return figures;
}

/** Forty callers each create 20 matches, one after another, with a round trip of 20 ms to the database. */
export const distantCreates = () =>
  withPostgres(async (postgres, scope) => {
    const line = await startRelay(scope, postgres);
    const node = await startNode({ uri: () => postgres.uri("postgres", line.port) });
    scope.after(() => node.kill());
    const probe = await node.createMatch();
    line.delayMs = 10;
    const alone = await roundTrips(probe, () => sleep(3000));
    const create = async () => {
      for (let n = 0; n < 20; n++) await node.createMatch({ entities: trainees(6) });
    };
    const { allMs, commandP99Ms } = await roundTrips(probe, () => Promise.all(Array.from({ length: 40 }, create)));
    return { createsPerSecond: Math.round(800000 / allMs), commandP99Ms, commandP99MsAlone: alone.commandP99Ms };
  });

/** Ninety busy matches behind the shipped balancer, from the end of a rolling restart until they are back in place. */
export const rollingRestart = () =>
  withPostgres(async (postgres, scope) => {
    const { nodes, balancer, stop } = await startCluster(postgres, { roundRobin: false });
    scope.after(stop);
    const counts = async (metric) => `${await Promise.all(nodes.map((node) => node.metric(metric)))}`;
    const load = await startLoad(balancer, 90);
    const before = await counts("matches");
    for (const node of nodes) await node.stop().then(() => node.start());
    const after = await counts("matches");
    const inPlace = async () => (await counts("matches")) === before && (await counts("streams")) === before;
    const balancedMs = await timed(() => until(inPlace, "balance", 60000));
    await sleep(1000);
    const forwarded = await sumOf(nodes, "forwarded_commands_total");
    await sleep(5000);
    const forwardedSince = (await sumOf(nodes, "forwarded_commands_total")) - forwarded;
    await load.verify(balancer);
    return { before, after, balancedMs, forwardedSince };
  });
