#!lua flags=no-writes
-- Looks through one stretch of the list of players, for names that contain a text.
-- Returns the last member looked at, or '' at the list's end, and then the matches.
local after, before, text, stretch = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4])

local members = redis.call('ZRANGE', KEYS[1], '(' .. after, '(' .. before, 'BYLEX', 'LIMIT', 0, stretch)
local found = { #members == stretch and members[stretch] or '' }
for _, member in ipairs(members) do
  if (member:match('\t(.*)\t') or ''):find(text, 1, true) then found[#found + 1] = member end
end
return found
