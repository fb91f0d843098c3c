using System.Text.RegularExpressions;

namespace Attune
{
    /// <summary>HATE's way to declare tags. <see cref="GameplayTag.FromName"/> registers them too.</summary>
    public static class GameplayTagRegistry
    {
        public static void Register(string dotPath) => GameplayTag.FromName(dotPath);

        /// <summary>
        /// Whether every segment is made of letters, digits and underscores. Attune does not require it.
        /// </summary>
        public static bool ValidateTag(string dotPath) =>
            dotPath != null && Regex.IsMatch(dotPath, @"\A[\p{L}\p{Nd}_]+(\.[\p{L}\p{Nd}_]+)*\z");
    }
}
