import { expect } from "vitest";

const mapValues = (record, change) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
const calls = (step) => step.passes.filter((pass) => !pass.cached);

/** Compares a trace with what a real controller did after the start and after each timeline event. */
export function expectCheckpoints(trace, checkpoints) {
  for (const want of checkpoints) {
    const at = `after ${want.at}s`;
    const since = trace.reconciles.filter((reconcile) => reconcile.at >= want.at && reconcile.at <= want.by);
    const called = since.some(({ steps }) => steps.some((step) => calls(step).length > 0));
    expect(called, `${at}: called`).toBe(want.called);

    const firstSteps = since[0]?.steps.filter((step) => calls(step).length > 0) ?? [];
    const firstCalls = Object.fromEntries(firstSteps.map((step) => [step.name, calls(step)]));
    if (want.firstPasses) {
      expect(
        mapValues(firstCalls, (passes) => passes.length),
        `${at}: passes`,
      ).toEqual(want.firstPasses);
    }
    if (want.firstRequired) {
      const delivered = mapValues(firstCalls, ([pass]) => Object.keys(pass.request.requiredResources ?? {}).sort());
      expect(delivered, `${at}: delivered keys`).toEqual(want.firstRequired);
    }
    for (const [name, state] of Object.entries(want.xrs)) {
      const last = trace.reconciles.findLast((reconcile) => reconcile.xr === name && reconcile.end <= want.by);
      expectState(last, state, `${at}: ${name}`);
    }
  }
}

function expectState(reconcile, want, at) {
  if (want === null) {
    expect(reconcile?.composite, at).toBeNull();
    return;
  }
  const { conditions = [], connectionDetails: _, ...status } = reconcile?.composite?.status ?? {};
  const byType = Object.fromEntries(
    conditions.map(({ type, status, reason, message }) => [type, { status, reason, message }]),
  );
  expect(byType, `${at} conditions`).toEqual(want.conditions);
  expect(status, `${at} status`).toEqual(want.status ?? {});

  const composed = reconcile?.composed ?? {};
  const body = ({ metadata: _m, status: _s, labels: _l, annotations: _a, ...rest }) => rest;
  expect(mapValues(composed, body), `${at} composed`).toEqual(mapValues(want.composed ?? {}, body));
  const withMetadata = (object) => ({
    ...object,
    labels: object.metadata?.labels,
    annotations: object.metadata?.annotations,
  });
  expect(mapValues(composed, withMetadata), `${at} composed`).toMatchObject(want.composed ?? {});
}
