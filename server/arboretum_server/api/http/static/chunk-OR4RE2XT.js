function c(n,t,o="text/plain"){let e=document.createElement("a");e.href=URL.createObjectURL(new Blob([t],{type:o})),e.download=n,e.click()}export{c as a};
