const e=require("./settings-_mo50Ahp.js"),t=require("./format-ComZDG_l.js"),n=`OWNER/cold-start@v1`;function r(e){return`name: Cold Start
on:
  pull_request:
    types: [opened, synchronize, reopened, edited, labeled, unlabeled, ready_for_review]
  merge_group:
permissions:
  contents: read
  pull-requests: write
concurrency:
  group: cold-start-\${{ github.event.pull_request.number || github.ref }}
jobs:
  cold-start:
    runs-on: ubuntu-latest
    steps:
      - uses: ${e}
`}function i(e,t){return`- In a pull-request description, state each lasting choice on its own line: \`Decision: <what>, because <why>\`.
- Record it in the same pull request${t?`: a short rule goes in this file, and anything longer goes in`:`, in`} \`${e}\`.
`}const a=/^- Record it in the same pull request/;function o(t,n){return`- ${n?e.b(t):e.b(t).replace(/\.$/,`, if it exists.`)}
`}function s({alreadyRecorded:e,outdated:n},r,i){let a=e.map(({text:e,where:n})=>`Already recorded${n?` in ${t.u(t.l(n.path,n.line))}`:``}: ${t.u(e)}
`),o=n.map(({path:e,line:n,problem:r,fix:i})=>`  ${t.u(t.l(e??``,n))}: ${r} ${i}
`),s=o.length>0?`${i.colors.bold(`Instructions to bring up to date:`)}
${o.join(``)}`:``;return a.join(``)+u(r,i)+s||"Found no decision in the description. Mark one with a `Decision:` line.\n"}function c({leftOut:e,hasPlaceholder:t},r,i){let a=`The workflow cannot run yet: ${n} is a placeholder.`;return(u(r,i)+(e?l(e):``)||`Nothing to change: Cold Start is set up here.
`)+(t?`${a} Run this again with --action owner/repo@ref.
`:``)}function l({path:e,lines:n,errors:r}){if(r.length===0)return`${t.u(e)} is generated, so add these lines to its source:
${t.d(n)}
`;let i=r.map(({check:e,problem:n})=>`  ${e}: ${t.u(n)}
`).join(``);return`Agents are not yet told ${n.includes("`Decision:")?`to mark decisions`:`to read the records`}, since ${t.u(e)} cannot take that:
${i}Resolve that, and run this again to add:
${t.d(n)}
`}function u(n,{colors:r,dryRun:i}){let a=i?[`Would create`,`Would add to`,`Would change`]:[`Created`,`Added to`,`Changed`],o=(e=``)=>e===``?[]:e.trimEnd().split(/\r?\n/);return n.map(({path:n,before:i,after:s})=>{let c=e.er(o(i),o(s)),[l,u,d]=a,f=i===void 0?l:c.some(e=>e.buffer1Content.length>0)?d:u,p=c.flatMap(({buffer1Content:e,buffer2Content:n})=>[...e.map(e=>r.red(`  - ${t.d(e)}`.trimEnd())),...n.map(e=>r.green(`  + ${t.d(e)}`.trimEnd()))]);return`${[r.bold(`${f??``} ${t.u(n)}`),...p].join(`
`)}

`}).join(``)}Object.defineProperty(exports,"a",{enumerable:!0,get:function(){return a}}),Object.defineProperty(exports,"c",{enumerable:!0,get:function(){return o}}),Object.defineProperty(exports,"i",{enumerable:!0,get:function(){return n}}),Object.defineProperty(exports,"l",{enumerable:!0,get:function(){return r}}),Object.defineProperty(exports,"n",{enumerable:!0,get:function(){return s}}),Object.defineProperty(exports,"o",{enumerable:!0,get:function(){return`## Decisions

<!-- For each choice that should outlast this pull request, add a line below this comment:
Decision: what you chose, and why
Then record it in the agent instructions or in a decision record. Leave this section empty if there is none. -->
`}}),Object.defineProperty(exports,"r",{enumerable:!0,get:function(){return`## Recording decisions

`}}),Object.defineProperty(exports,"s",{enumerable:!0,get:function(){return i}}),Object.defineProperty(exports,"t",{enumerable:!0,get:function(){return c}});