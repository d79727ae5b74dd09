console.log('blocking');
