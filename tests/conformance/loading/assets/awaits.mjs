console.log('awaits begins');
await new Promise((resolve) => setTimeout(resolve, 200));
console.log('awaits ends');
