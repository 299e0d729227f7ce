Object.defineProperty(exports,Symbol.toStringTag,{value:`Module`});const e=require("./agents-BprqvG7L.js"),t=`  --repo DIR            The repository (default: the current folder)`,n=`  --config FILE         Use this configuration, not the base branch's`,r={check:`Usage: cold-start check [options]

${t}
  --base REV            What the change will merge into (default: the default branch)
  --head REV            The change (default: the working tree)
  --title TEXT          The pull request's title
  --body-file FILE      Its description, or - for standard input
  --draft               It is a draft
  --author NAME         Its author
  --label NAME          One of its labels; may be repeated
  --all                 Treat old debt (problems that the base has too) as new
${n}
  --fail-on LEVEL       error (default), warning or never
  --format FORMAT       text (default), markdown, json or sarif
  --judge-provider NAME claude-code, copilot, ollama, anthropic or openai; a key comes from COLD_START_JUDGE_KEY
  --judge-model NAME    The judge's model (optional for claude-code and copilot)
  --judge-url URL       The provider's base URL
  --judge-max-tokens N  Tokens for one answer, its reasoning included (default: 16000)
  --judge-timeout N     Seconds for the judge in all (default: 180)
`,fix:`Usage: cold-start fix [options]

Edits the working tree, and stages nothing. The exit status is 1 if an error is left.

  --pr NUMBER|URL       Get the description and the base branch from this pull request, with \`gh\`
  --body-file FILE      Or read the description from this file (- for standard input)
${t}
  --base REV            What the change will merge into (default: the default branch)
  --all                 Also mend old debt (problems that the base has too)
${n}
  --dry-run             Print the edits as a patch for \`git apply\`, and write nothing
`,context:`Usage: cold-start context [options]

${t}
  --head REV            The commit to read (default: the working tree)
  --agent NAME          One of ${e.n.join(`, `)} (default: claude)
  --cwd DIR             Where the session starts, relative to the repository
  --format FORMAT       text (default) or json
`,why:`Usage: cold-start why PATH [options]
       cold-start why "a question" [options]

${t}
  --head REV            The commit to read (default: the working tree)
  --format FORMAT       text (default) or json
`,record:`Usage: cold-start record "the decision, and why" [options]
       cold-start record --body-file FILE [options]

  --body-file FILE      Record each unrecorded decision in this description (- for standard input)
  --supersedes RECORD   The path or id of a record that it replaces, which is marked so; may be repeated
${t}
  --base REV            The branch whose record numbers to avoid (default: the default branch)
  --url URL             The pull request to link to
  --dry-run             Show the records, and write nothing
`,slim:`Usage: cold-start slim [FILE]... [options]

Moves sections out of each FILE, or out of every instruction file that is over or near a budget, and leaves a line that
says when to read them. Exits with 1 if a size error is left.

${t}
  --keep TITLE          Leave in place each section whose heading has these words. May be repeated
  --dry-run             Print the change as a patch, and write nothing
`,init:`Usage: cold-start init --action OWNER/REPO@REF [options]

  --action NAME         Where the Action is, as a workflow's \`uses:\` names it
  --hook                Also install or upgrade the hook, for each agent in use
  --ask                 Install the hook with --ask, or add that to an installed one
${t}
  --dry-run             Show the changes, and write nothing
`,mcp:`Usage: cold-start mcp [options]

An MCP server on standard input and output, with the tools why, check and record. An agent starts it.

${t}
`,replay:`Usage: cold-start replay [options]

  --last N              How many merges (default: 30)
${t}
  --base REV            The branch to replay (default: the default branch)
  --git-only            Take descriptions from commit messages, even if there is a token for GitHub
${n}
  --fail-on LEVEL       error (default), warning or never
  --format FORMAT       text (default) or json
`,hook:`Usage: cold-start hook [--agent NAME] [--ask]

Reads an agent's hook event on standard input. If the agent is about to open or edit a pull request that the check would
fail, denies that and hands back the errors. When a session starts, tells it of the decisions that cover its branch.
\`cold-start init --hook\` installs it. Its exit status is always 0.

  --agent NAME          Answer in the form of claude (default), codex, gemini, copilot or cursor
  --ask                 Also send back a new pull request whose description has no \`Decision:\` line, and ask whether
                        the change settles anything lasting. \`Decision: none\` passes.
`};exports.helpFor=function(e=``){return new Map(Object.entries(r)).get(e)??`Keeps what coding agents load from a repository small, true and complete.

Usage: cold-start <command> [options]

  check     Check a branch or the working tree, as the Action checks a pull request
  fix       Make every edit that a finding is certain of, such as a renamed path or a marked decision's record
  context   Show what a fresh agent session loads
  why       Show the records and rules in force for a path or a question
  record    Write a decision record in the repository's own format
  slim      Bring oversized instructions within budget, by moving sections to where they load when needed
  init      Add the workflow, a template prompt and a few lines of instructions
  replay    Run the check over recent merges, to see what it would report before you require it
  hook      Act as an agent's hook: check a pull request before the agent opens it
  mcp       Offer why, check and record to an agent, as an MCP server

  cold-start <command> --help shows a command's options, and --version the version.

Exit status: 0 pass, 1 fail, 2 could not run.
`};