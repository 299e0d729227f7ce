export const id=183,ids=[183],modules={9612:((S,$,t)=>{t.d($,{LU:()=>i,YF:()=>T,yR:()=>E});var c=t(3024),d=t(6760),w=t(4573),O=t(5071),y=t(6878),_=t(3542);function i({isBare:e}){if(e)throw new O.d("This repository is bare, so there is nowhere to write. Run this in a checkout.")}function h(e,a){const s=(0,c.realpathSync)(e),p=(0,d.join)(s,a);let l=p;for(;!(0,c.lstatSync)(l,{throwIfNoEntry:!1});)l=(0,d.dirname)(l);if(!(0,c.existsSync)(l)||!((0,c.realpathSync)(l)+d.sep).startsWith(s+d.sep))throw new O.d(`${(0,y.aY)(a)} lies behind a link that leads nowhere, or out of the repository. Replace the link.`);return p}function E(e,a){const s=h(e,a);if(!(0,c.existsSync)(s))return;const p=(0,c.readFileSync)(s);if(!(0,w.isUtf8)(p))throw new O.d(`${(0,y.aY)(a)} is not UTF-8, and adding to it would damage it. Save it as UTF-8.`);return p.toString()}function T(e,a,s){const p=a.map(l=>({...l,file:h(e,l.path)}));for(const{path:l,before:v,text:P,file:M}of p){s||((0,c.mkdirSync)((0,d.dirname)(M),{recursive:!0}),(0,c.writeFileSync)(M,P,{flag:v===void 0?"wx":"w"}));const R=v===void 0?["Created","Would create"]:["Added to","Would add to"],U=r(v??"",P).map(A=>_.T.green(`  + ${(0,y.g$)(A)}`.trimEnd()));(0,_.y)(`${[_.T.bold(`${R[Number(s)]??""} ${(0,y.TN)(l)}`),...U].join(`
`)}

`)}}function r(e,a){const[s,p]=[e.trimEnd().split(/\r?\n/),a.trimEnd().split(/\r?\n/)],l=Math.max(p.findIndex((P,M)=>P!==s[M]),0);let v=p.length;for(let P=s.length;P>l&&v>l&&p[v-1]===s[P-1];P-=1)v-=1;return p.slice(l,v)}}),9183:((S,$,t)=>{t.r($),t.d($,{run:()=>b});var c=t(2333),d=t(5071),w=t(1155),O=t(6699),y=t(4039),_=t(4972),i=t(3265),h=t(3249),E=t(6878),T=t(9414),r=t(8635),e=t(9612);const a=".github/workflows/cold-start.yml",s="OWNER/cold-start@v1";function p(u){return`name: Cold Start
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
`}const P="if command -v cold-start >/dev/null; then cold-start hook; fi";var M=t(3057),R=t(3542),U=t(2247);const A=".claude/settings.json",W=".claude/rules/decisions.md";async function b(u){const{values:n}=(0,M.Ac)("init",{args:u,options:{repo:{type:"string",default:"."},action:{type:"string",default:s},hook:{type:"boolean",default:!1},"dry-run":{type:"boolean",default:!1}}});if(!/^([\w.-]+(\/[\w.-]+)+@[\w./-]+|\.\/[\w./-]*)$/.test(n.action))throw new d.d(`--action cannot be ${(0,E.aY)(n.action)}. Write it as owner/repo@ref.`);return await w.x.use(n.repo,async f=>{(0,e.LU)(f);const{root:o}=f,g=await(0,U.Aj)(f,U.o4),D=await(0,y.y)(g),C=[B(o,n.action,D),I(o,D),await N(f,g,D),n.hook?j(o):void 0].filter(m=>m!==void 0);(0,e.YF)(o,C,n["dry-run"]),C.length===0&&(0,R.y)(`Nothing to change: Cold Start is set up here.
`),C.some(({text:m})=>m.includes(s))&&(0,R.y)(`The workflow cannot run yet: ${s} is a placeholder. Run this again with --action owner/repo@ref.
`)}),0}function L(u,n,f){const o=(0,e.yR)(u,n);return{path:n,before:o,text:(0,i.X)(o??"",{path:n,text:o?.trim()?`
${f}`:f})}}function B(u,n,{head:f}){const o=(0,e.yR)(u,a),g=o?.replace(s,n)??p(n),D=m=>/\.ya?ml$/.test(m)&&((0,e.yR)(u,m)?.includes(`uses: ${n.replace(/@.*/,"@")}`)??!1),C=o===void 0&&n.includes("@")&&f.snapshot.tree.children((0,r.yS)(a)).some(D);return g===o||C?void 0:{path:a,before:o,text:g}}function I(u,{head:n}){const f=[".github",".","docs"].flatMap(g=>n.snapshot.tree.children(g)).find(g=>/(^|\/)pull_request_template\.(md|txt)$/i.test(g)),o=L(u,f??".github/pull_request_template.md",l);return o.before?.includes("Decision:")?void 0:o}async function N(u,n,f){const{instructions:o}=f.head;if([...o.files.values()].some(({document:m})=>/`Decision:/.test(m.text())))return;const g=(0,c.UI)(f)((0,_.b)({text:"sample",context:""},f.date,void 0)),D=v(g.after===void 0?`${(0,r.yS)(g.path)}/`:g.path),C=o.agents.some(m=>m.id==="claude");for(const m of[(0,O.Go)(o)?.path??"AGENTS.md",...C?[W]:[]]){const x=L(u.root,m,D);if(x.before?.includes("`Decision:"))return;if((await(0,h.f)({...n,head:u.withFiles(n.head,[x])},{failOn:"error",all:!1})).verdict==="pass")return x}(0,R.y)(`The instructions have no room within their budget. Trim them, and run this again to add:
${D}
`)}function j(u){const n=(0,e.yR)(u,A);if(n?.includes("cold-start hook"))return;const f=K(n?.replace(/^\uFEFF/,"").trim()||"{}"),o=f?.hooks??{},g=(0,T.Gv)(o)?o.PreToolUse??[]:void 0;if(!f||!(0,T.Gv)(o)||!Array.isArray(g))throw new d.d(`${(0,E.aY)(A)} is not valid settings in strict JSON, so nothing was changed. Correct it first.`);const D={matcher:"Bash",hooks:[{type:"command",command:P}]},C=/^[ \t]+/m.exec(n??"")?.[0]??2,m=`${JSON.stringify({...f,hooks:{...o,PreToolUse:[...g,D]}},null,C)}
`;return{path:A,before:n,text:n?.includes(`\r
`)?m.replaceAll(`
`,`\r
`):m}}function K(u){try{const n=JSON.parse(u);return(0,T.Gv)(n)?n:void 0}catch{return}}}),3542:((S,$,t)=>{t.d($,{T:()=>_,y:()=>i});var c=t(7336),d=t(120);const{NO_COLOR:w,FORCE_COLOR:O,TERM:y}=process.env,_=c.createColors(!w&&(O?O!=="0":process.stdout.isTTY&&y!=="dumb"));function i(h){process.stdout.write((0,d.Df)(h))}}),2247:((S,$,t)=>{t.d($,{$e:()=>y,Aj:()=>_,o4:()=>O});var c=t(3587),d=t(5429),w=t(1155);const O={title:"",body:void 0,draft:!1,author:"",labels:[]};async function y(i,h,E){const T=h.head===void 0&&!i.isBare,[r,e]=await Promise.all([h.base===void 0?i.defaultBranch():i.commit(h.base),h.head===void 0?i.currentCommit():i.commit(h.head)]),a=T?i.workingTree():i.snapshot(e.oid),[s,p]=await Promise.all([a,i.mergeBase(r.oid,e.oid).then(async P=>i.snapshot(P,T?void 0:await a))]),l=await i.snapshot(r.oid,p),v=h.config??await(0,d.Xg)(c.Bi,l,s);return{base:p,head:s,tip:l,date:T?(0,w.k)(Date.now()):e.date,pullRequest:E,config:v,configPath:c.Bi}}async function _(i,h){const E=await i.workingTree(),T=await(0,d.Xg)(c.Bi,E,E);return{base:E,head:E,tip:E,date:(0,w.k)(Date.now()),pullRequest:h,config:T,configPath:c.Bi}}}),120:((S,$,t)=>{t.d($,{Df:()=>E,OF:()=>_,Y:()=>h,fd:()=>y,oi:()=>T,xR:()=>i});var c=t(6375),d=t(6878);const w="\u200B",O=400;function y(r){const e=[];return(0,c.F7)((0,d.ml)((0,d.TN)(r),O),s=>(e.push((0,d.aY)(s.replace(/^`+|`+$/g,""),O)),"\0")).replace(/[@#]|\bGH(?=-\d)|\/(?=\/)|:(?=\w+:)|\bwww(?=\.)/gi,`$&${w}`).replace(/[\\`*_[\]<>&|~$#!]|^[-+=]|(?<=^\d+)[.)]/g,"\\$&").replace(/\0+/g,s=>e.splice(0,s.length).join(" "))}function _(r,e=""){const a=(0,d.bT)(r,3);return`${a}${e}
${(0,d.g$)(r).replace(/\n$/,"")}
${a}`}function i(r){return r.replace(/\\*\|/g,"\\|")}function h(r){return r.replace(/<!--(?=\s*cold-start)/gi,`<!${w}--`)}function E(r){return r.replace(/^([^\S\n]*):(?=:)/gm,`$1:${w}`).replaceAll("##[",`##${w}[`)}function T(r){const e=a=>`\\u${a.charCodeAt(0).toString(16).padStart(4,"0")}`;return`${JSON.stringify(r,null,2).replace(/#(?=#\[)|[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g,e)}
`}})};
