export const id=183,ids=[183],modules={9612:((S,_,t)=>{t.d(_,{LU:()=>i,YF:()=>y,yR:()=>E});var c=t(3024),d=t(6760),O=t(4573),w=t(5071),T=t(6878),P=t(3542);function i({isBare:n}){if(n)throw new w.d("This repository is bare, so there is nowhere to write. Run this in a checkout.")}function h(n,a){const o=(0,c.realpathSync)(n),p=(0,d.join)(o,a);let l=p;for(;!(0,c.lstatSync)(l,{throwIfNoEntry:!1});)l=(0,d.dirname)(l);if(!(0,c.existsSync)(l)||!((0,c.realpathSync)(l)+d.sep).startsWith(o+d.sep))throw new w.d(`${(0,T.aY)(a)} lies behind a link that leads nowhere, or out of the repository. Replace the link.`);return p}function E(n,a){const o=h(n,a);if(!(0,c.existsSync)(o))return;const p=(0,c.readFileSync)(o);if(!(0,O.isUtf8)(p))throw new w.d(`${(0,T.aY)(a)} is not UTF-8, and adding to it would damage it. Save it as UTF-8.`);return p.toString()}function y(n,a,o){const p=a.map(l=>({...l,file:h(n,l.path)}));for(const{path:l,before:v,text:$,file:M}of p){o||((0,c.mkdirSync)((0,d.dirname)(M),{recursive:!0}),(0,c.writeFileSync)(M,$,{flag:v===void 0?"wx":"w"}));const R=v===void 0?["Created","Would create"]:["Added to","Would add to"],U=r(v??"",$).map(A=>P.T.green(`  + ${(0,T.g$)(A)}`.trimEnd()));(0,P.y)(`${[P.T.bold(`${R[Number(o)]??""} ${(0,T.TN)(l)}`),...U].join(`
`)}

`)}}function r(n,a){const[o,p]=[n.trimEnd().split(/\r?\n/),a.trimEnd().split(/\r?\n/)],l=Math.max(p.findIndex(($,M)=>$!==o[M]),0);let v=p.length;for(let $=o.length;$>l&&v>l&&p[v-1]===o[$-1];$-=1)v-=1;return p.slice(l,v)}}),9183:((S,_,t)=>{t.r(_),t.d(_,{run:()=>W});var c=t(2333),d=t(5071),O=t(8469),w=t(6699),T=t(4039),P=t(4972),i=t(3265),h=t(3249),E=t(6878),y=t(9414),r=t(8635),n=t(9612);const a=".github/workflows/cold-start.yml",o="OWNER/cold-start@v1";function p(u){return`name: Cold Start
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
      - uses: ${u}
`}const l=`## Decisions

<!-- For each choice that should outlast this pull request, add a line below this comment:
Decision: what you chose, and why
Then record it in the agent instructions or in a decision record. Leave this section empty if there is none. -->
`;function v(u){return`- In a pull-request description, state each lasting choice on its own line: \`Decision: <what>, because <why>\`.
- Record it in the same pull request: a short rule goes in this file, and anything longer goes in \`${u}\`.
`}const $="if command -v cold-start >/dev/null; then cold-start hook; fi";var M=t(3057),R=t(3542),U=t(2247);const A=".claude/settings.json",L=".claude/rules/decisions.md";async function W(u){const{values:e}=(0,M.Ac)("init",{args:u,options:{repo:{type:"string",default:"."},action:{type:"string",default:o},hook:{type:"boolean",default:!1},"dry-run":{type:"boolean",default:!1}}});if(!/^([\w.-]+(\/[\w.-]+)+@[\w./-]+|\.\/[\w./-]*)$/.test(e.action))throw new d.d(`--action cannot be ${(0,E.aY)(e.action)}. Write it as owner/repo@ref.`);return await O.x.use(e.repo,async f=>{(0,n.LU)(f);const{root:s}=f,g=await(0,U.Aj)(f,U.o4),D=await(0,T.y)(g),C=[B(s,e.action,D),I(s,D),await N(f,g,D),e.hook?j(s):void 0].filter(m=>m!==void 0);(0,n.YF)(s,C,e["dry-run"]),C.length===0&&(0,R.y)(`Nothing to change: Cold Start is set up here.
`),C.some(({text:m})=>m.includes(o))&&(0,R.y)(`The workflow cannot run yet: ${o} is a placeholder. Run this again with --action owner/repo@ref.
`)}),0}function x(u,e,f){const s=(0,n.yR)(u,e);return{path:e,before:s,text:(0,i.X)(s??"",{path:e,text:s?.trim()?`
${f}`:f})}}function B(u,e,{head:f}){const s=(0,n.yR)(u,a),g=s?.replace(o,e)??p(e),D=m=>/\.ya?ml$/.test(m)&&((0,n.yR)(u,m)?.includes(`uses: ${e.replace(/@.*/,"@")}`)??!1),C=s===void 0&&e.includes("@")&&f.snapshot.tree.children((0,r.yS)(a)).some(D);return g===s||C?void 0:{path:a,before:s,text:g}}function I(u,{head:e}){const f=[".github",".","docs"].flatMap(g=>e.snapshot.tree.children(g)).find(g=>/(^|\/)pull_request_template\.(md|txt)$/i.test(g)),s=x(u,f??".github/pull_request_template.md",l);return s.before?.includes("Decision:")?void 0:s}async function N(u,e,f){const{instructions:s}=f.head;if([...s.files.values()].some(({document:m})=>/`Decision:/.test(m.text())))return;const g=(0,c.UI)(f)((0,P.b)({text:"sample",context:""},f.date,void 0)),D=v(g.after===void 0?`${(0,r.yS)(g.path)}/`:g.path),C=s.agents.some(m=>m.id==="claude");for(const m of[(0,w.Go)(s)?.path??"AGENTS.md",...C?[L]:[]]){const b=x(u.root,m,D);if(b.before?.includes("`Decision:"))return;if((await(0,h.f)({...e,head:u.withFiles(e.head,[b])},{failOn:"error",all:!1})).verdict==="pass")return b}(0,R.y)(`The instructions have no room within their budget. Trim them, and run this again to add:
${D}
`)}function j(u){const e=(0,n.yR)(u,A);if(e?.includes("cold-start hook"))return;const f=K(e?.replace(/^\uFEFF/,"").trim()||"{}"),s=f?.hooks??{},g=(0,y.Gv)(s)?s.PreToolUse??[]:void 0;if(!f||!(0,y.Gv)(s)||!Array.isArray(g))throw new d.d(`${(0,E.aY)(A)} is not valid settings in strict JSON, so nothing was changed. Correct it first.`);const D={matcher:"Bash",hooks:[{type:"command",command:$}]},C=/^[ \t]+/m.exec(e??"")?.[0]??2,m=`${JSON.stringify({...f,hooks:{...s,PreToolUse:[...g,D]}},null,C)}
`;return{path:A,before:e,text:e?.includes(`\r
`)?m.replaceAll(`
`,`\r
`):m}}function K(u){try{const e=JSON.parse(u);return(0,y.Gv)(e)?e:void 0}catch{return}}}),3542:((S,_,t)=>{t.d(_,{T:()=>P,y:()=>i});var c=t(7336),d=t(120);const{NO_COLOR:O,FORCE_COLOR:w,TERM:T}=process.env,P=c.createColors(!O&&(w?w!=="0":process.stdout.isTTY&&T!=="dumb"));function i(h){process.stdout.write((0,d.Df)(h))}}),2247:((S,_,t)=>{t.d(_,{$e:()=>T,Aj:()=>P,o4:()=>w});var c=t(3587),d=t(5429),O=t(8469);const w={title:"",body:void 0,draft:!1,author:"",labels:[]};async function T(i,h,E){const y=h.head===void 0&&!i.isBare,[r,n]=await Promise.all([h.base===void 0?i.defaultBranch():i.commit(h.base),h.head===void 0?i.currentCommit():i.commit(h.head)]),[a,o]=await Promise.all([i.mergeBase(r.oid,n.oid),y?i.workingTree():i.snapshot(n.oid)]),p=await i.snapshot(a,o),l=await i.snapshot(r.oid,p),v=h.config??await(0,d.Xg)(c.Bi,l,o);return{base:p,head:o,tip:l,date:y?(0,O.k)(Date.now()):n.date,pullRequest:E,config:v,configPath:c.Bi}}async function P(i,h){const E=await i.workingTree(),y=await(0,d.Xg)(c.Bi,E,E);return{base:E,head:E,tip:E,date:(0,O.k)(Date.now()),pullRequest:h,config:y,configPath:c.Bi}}}),120:((S,_,t)=>{t.d(_,{Df:()=>E,OF:()=>P,Y:()=>h,fd:()=>T,oi:()=>y,xR:()=>i});var c=t(6375),d=t(6878);const O="\u200B",w=400;function T(r){const n=[];return(0,c.F7)((0,d.ml)((0,d.TN)(r),w),o=>(n.push((0,d.aY)(o.replace(/^`+|`+$/g,""),w)),"\0")).replace(/[@#]|\bGH(?=-\d)|\/(?=\/)|:(?=\w+:)|\bwww(?=\.)/gi,`$&${O}`).replace(/[\\`*_[\]<>&|~$#!]|^[-+=]|(?<=^\d+)[.)]/g,"\\$&").replace(/\0+/g,o=>n.splice(0,o.length).join(" "))}function P(r,n=""){const a=(0,d.bT)(r,3);return`${a}${n}
${(0,d.g$)(r).replace(/\n$/,"")}
${a}`}function i(r){return r.replace(/\\*\|/g,"\\|")}function h(r){return r.replace(/<!--(?=\s*cold-start)/gi,`<!${O}--`)}function E(r){return r.replace(/^([^\S\n]*):(?=:)/gm,`$1:${O}`).replaceAll("##[",`##${O}[`)}function y(r){const n=a=>`\\u${a.charCodeAt(0).toString(16).padStart(4,"0")}`;return`${JSON.stringify(r,null,2).replace(/#(?=#\[)|[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g,n)}
`}})};
