import { expect, test } from '@jest/globals';
import { check, type Scenario } from './cli.js';

/** Each scenario gives exactly one new finding of the check, with the fields in `finds`. */
export function fires(id: string, cases: Record<string, Scenario & { finds?: object }>) {
  test.each(Object.entries(cases))('fires on %s', async (_name, scenario) => {
    expect((await check(scenario)).of(id)).toMatchObject([scenario.finds ?? {}]);
  });
}

export function staysQuiet(id: string, cases: Record<string, Scenario>) {
  test.each(Object.entries(cases))('stays quiet on %s', async (_name, scenario) => {
    expect((await check(scenario)).of(id)).toEqual([]);
  });
}

/** Each scenario passes, and shows the check's finding as old debt. */
export function showsOldDebt(id: string, cases: Record<string, Scenario>) {
  test.each(Object.entries(cases))('shows old debt on %s', async (_name, scenario) => {
    const report = await check(scenario);
    expect(report.findings.filter((finding: any) => finding.check === id)).toMatchObject([{ introduced: false }]);
    expect(report.status).toBe(0);
  });
}

export const saying = (text: string) => expect.stringContaining(text);
