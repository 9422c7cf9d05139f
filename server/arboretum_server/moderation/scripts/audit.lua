#!lua
-- Adds an entry to the audit log, unless a call whose reply was lost has just added it. Entries are
-- numbered from 1. After the nonce come the entry's fields and values.
local log, nonce = KEYS[1], ARGV[1]

local latest = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 50)
for _, entry in ipairs(latest) do
  if entry[2][2] == nonce then return end
end
local number = latest[1] and tonumber(latest[1][1]:match('%d+')) + 1 or 1
redis.call('XADD', log, number .. '-0', 'nonce', nonce, unpack(ARGV, 2))
