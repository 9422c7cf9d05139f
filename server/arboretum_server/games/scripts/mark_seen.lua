#!lua
-- Moves an account's marks forward, and wakes its streams if either has moved. A repeat writes too,
-- since WAIT covers only what its own connection wrote.
local seen, chat, account, result_field = KEYS[1], KEYS[2], ARGV[1], ARGV[2]
local message, result, channel, wake_up = tonumber(ARGV[3]), ARGV[4] == '1', ARGV[5], ARGV[6]

local before = tonumber(string.match(redis.call('HGET', seen, account) or '', '^%d%d?%d?%d?$')) or 0
local read = math.max(before, math.min(message, redis.call('XLEN', chat)))
local moved = read > before
if read > 0 then redis.call('HSET', seen, account, read) end
if result and redis.call('HSET', seen, result_field, 1) == 1 then moved = true end
if moved then redis.pcall('PUBLISH', channel, wake_up) end
