import{a as n}from"./app.js";n();function l(t,o,c="text/plain"){let e=document.createElement("a");e.href=URL.createObjectURL(new Blob([o],{type:c})),e.download=t,e.click()}export{l as a};
