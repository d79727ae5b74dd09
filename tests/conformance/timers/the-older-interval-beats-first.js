setTimeout(() => {
  const ids = [setInterval(() => console.log('every 80'), 80), setInterval(() => console.log('every 120'), 120)];
  setTimeout(() => ids.forEach((id) => clearInterval(id)), 290);
}, 50);
