// A timer of 32 ms or more may run 8 ms late, and does if a shorter one is due meanwhile.
setTimeout(() => {
  const id = setInterval(() => console.log('beat'), 20);
  setTimeout(() => { console.log('stop'); clearInterval(id); }, 36);
}, 100);
