#!lua
-- Adds a chat message, unless its request is there already. Returns its number, or 0 if the chat is full.
local chat = KEYS[1]
local request, account, time, text = ARGV[1], ARGV[2], ARGV[3], ARGV[4]
local most, channel, wake_up = tonumber(ARGV[5]), ARGV[6], ARGV[7]

local messages = redis.call('XRANGE', chat, '-', '+')
for number, message in ipairs(messages) do
  if message[2][2] == request then return number end
end
if #messages >= most then return 0 end
local number = #messages + 1
redis.call('XADD', chat, number .. '-0', 'request', request, 'account', account, 'time', time, 'text', text)
redis.pcall('PUBLISH', channel, wake_up)
return number
