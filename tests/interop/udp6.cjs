// gamedig opens an IPv4 socket whatever address it is given. Loaded ahead of it, this makes that socket IPv6.
const dgram = require('node:dgram')
const createSocket = dgram.createSocket
dgram.createSocket = options => createSocket({ ...options, type: 'udp6' })
require('node:module').syncBuiltinESMExports()
