#!lua
-- Replaces a report if it is still the old one, where "" stands for none. Returns 1, or 0 if it
-- isn't. After the chat come the changes to the index: "+MEMBER" adds, and "-MEMBER" removes.
local key, index = KEYS[1], KEYS[2]
local old, new, chat = ARGV[1], ARGV[2], ARGV[3]

if (redis.call('HGET', key, 'report') or '') ~= old then return 0 end
redis.call('ZCARD', index) -- If it is damaged, fail now and not midway.
redis.call('HSET', key, 'report', new)
redis.call('HSETNX', key, 'chat', chat)
for i = 4, #ARGV do
  local member = ARGV[i]:sub(2)
  if ARGV[i]:sub(1, 1) == '+' then redis.call('ZADD', index, 0, member) else redis.call('ZREM', index, member) end
end
return 1
