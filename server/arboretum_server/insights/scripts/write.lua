#!lua
-- Replaces a game's findings and entry if they are still the old ones, where "" stands for none.
-- Returns 1, or 0 if they aren't. Then come a sorted set's number among the keys, a member, and what
-- to add to its score, many times. A member of the lists has no score, and is added or removed.
local lists, game = KEYS[5], ARGV[1]

for i = 1, 2 do
  if (redis.call('HGET', KEYS[i], game) or '') ~= ARGV[2 * i] then return 0 end
end
-- If one of these keys is damaged, fail now and not midway.
for i = 3, 5 do redis.call('ZCARD', KEYS[i]) end

for i = 1, 2 do
  local new = ARGV[2 * i + 1]
  if new == '' then redis.call('HDEL', KEYS[i], game) else redis.call('HSET', KEYS[i], game, new) end
end
for i = 6, #ARGV, 3 do
  local key, member, by = KEYS[tonumber(ARGV[i])], ARGV[i + 1], ARGV[i + 2]
  if key == lists and tonumber(by) > 0 then
    redis.call('ZADD', key, 0, member)
  elseif key == lists or tonumber(redis.call('ZINCRBY', key, by, member)) == 0 then
    redis.call('ZREM', key, member)
  end
end
return 1
