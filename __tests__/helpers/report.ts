/** A JSON report, with two short views of its findings. */
export function readReport(json: string) {
  const report = JSON.parse(json);
  return {
    ...report,
    /** The findings that the pull request introduced. */
    fresh: report.findings.filter((finding: any) => finding.introduced),
    /** The check id of every finding, sorted. Old debt reads `old ID`. */
    found: report.findings.map((finding: any) => (finding.introduced ? '' : 'old ') + finding.check).sort(),
  };
}
