#!lua
-- Sets fields of the ratings' hashes, and keeps the list of players in step with two of them.
-- If ARGV[1] numbers a key, that hash's position must be ARGV[2], or this returns 0 and does nothing.
-- Then come a key's number, a field and its value, many times. An empty value removes the field.
local players, listed, ranks = KEYS[1], KEYS[2], KEYS[3]
local guard = KEYS[tonumber(ARGV[1])]

if guard and (redis.call('HGET', guard, '#') or '') ~= ARGV[2] then return 0 end
-- If one of these keys is damaged, fail now and not midway.
redis.call('ZCARD', players)
for i = 2, #KEYS do redis.call('HLEN', KEYS[i]) end

-- As `members` in directory.py.
local function members(account)
  local listing = redis.call('HGET', listed, account)
  if not listing then return {} end
  local rank = listing:sub(1, 1) == '+' and redis.call('HGET', ranks, account) or '200000'
  local rest = '\t' .. listing:sub(2) .. '\t' .. account
  return { 'n' .. rest, 'r' .. rank .. rest }
end

for i = 3, #ARGV, 3 do
  local key, field, value = KEYS[tonumber(ARGV[i])], ARGV[i + 1], ARGV[i + 2]
  local moves = key == listed or key == ranks
  for _, member in ipairs(moves and members(field) or {}) do redis.call('ZREM', players, member) end
  if value == '' then redis.call('HDEL', key, field) else redis.call('HSET', key, field, value) end
  for _, member in ipairs(moves and members(field) or {}) do redis.call('ZADD', players, 0, member) end
end
return 1
