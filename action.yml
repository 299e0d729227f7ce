name: Cold Start
description: Checks that what coding agents load from the repository stays small, true and complete.
branding:
  icon: sunrise
  color: blue
inputs:
  github-token:
    description: 'A token with `contents: read` and, to comment, `pull-requests: write`.'
    default: ${{ github.token }}
  config-path:
    description: The configuration file, read from the base branch.
    default: .github/cold-start.yml
  comment:
    description: When to comment, as `always`, `on-findings` or `never`.
    default: always
  review-comments:
    description: Whether to comment on lines in the diff, as `true` or `false`.
    default: 'true'
  fail-on:
    description: What fails the job, as `error`, `warning` or `never`.
    default: error
  # The two budgets have no default here, since one would override the configuration file.
  max-lines:
    description: The most lines in one entry file or rule.
  max-startup-tokens:
    description: The most estimated tokens that one agent loads at start.
  request-timeout:
    description: How many seconds to wait for one answer from GitHub.
    default: '20'
  judge-provider:
    description: Turns on the language-model judge, as `anthropic`, or `openai` for any compatible server.
  judge-model:
    description: The judge's model.
  judge-url:
    description: The provider's base URL, as its own SDK takes it.
  judge-api-key:
    description: The judge's key, from a secret.
outputs:
  verdict:
    description: '`pass` or `fail`, or `error` if the pull request could not be checked.'
  errors:
    description: How many errors the pull request introduced, without waived ones.
  warnings:
    description: How many warnings it introduced, without waived ones.
  notices:
    description: How many notices it introduced, without waived ones.
  waived:
    description: How many findings its description waives.
  report-path:
    description: The path of the JSON report.
  sarif-path:
    description: The path of the SARIF report.
runs:
  using: node24
  main: dist/index.js
