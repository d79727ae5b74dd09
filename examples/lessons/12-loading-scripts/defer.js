console.log('defer');
